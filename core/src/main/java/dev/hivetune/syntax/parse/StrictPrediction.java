package dev.hivetune.syntax.parse;

import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.ParserATNSimulator;

/**
 * Fails at the token where the lookahead died. ANTLR would back out of the rule instead, and so blame the comma in
 * {@code SELECT a, ‘b’}.
 */
final class StrictPrediction extends ParserATNSimulator {
    StrictPrediction(Parser parser) {
        super(
                parser,
                parser.getATN(),
                parser.getInterpreter().decisionToDFA,
                parser.getInterpreter().getSharedContextCache());
    }

    @Override
    protected int getSynValidOrSemInvalidAltThatFinishedDecisionEntryRule(
            ATNConfigSet configs, ParserRuleContext context) {
        return ATN.INVALID_ALT_NUMBER;
    }
}
