package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.grammar.HiveQlParser;
import dev.hivetune.syntax.parse.build.StatementBuilder;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/**
 * The grammar's parser, which stops at the first error. ANTLR's own tree takes over a kilobyte for each value in a list,
 * so a part of it is dropped as soon as ours is built from it.
 */
final class FoldingParser extends HiveQlParser {
    private final StatementBuilder builder;

    FoldingParser(TokenStream tokens, PredictionMode mode, StatementBuilder builder) {
        super(tokens);
        this.builder = builder;
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        setInterpreter(new StrictPrediction(this));
        getInterpreter().setPredictionMode(mode);
    }

    @Override
    protected void fold(ParserRuleContext finished) {
        builder.build(finished);
        finished.children = null;
        finished.start = null;
    }

    @Override
    public void exitRule() {
        ParserRuleContext finished = _ctx;
        super.exitRule();
        if (finished.start == null) {
            finished.stop = null;
        }
    }

    /** No builder asks for a comma. */
    @Override
    public Token consume() {
        Token token = super.consume();
        if (token.getType() == COMMA) {
            _ctx.removeLastChild();
        }
        return token;
    }
}
