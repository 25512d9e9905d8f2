package dev.hivetune.optimize;

import dev.hivetune.rewrite.Rule;
import dev.hivetune.rules.compile.CompileError;
import dev.hivetune.rules.compile.SwappedColumns;
import dev.hivetune.rules.dedup.UnorderedCollect;
import dev.hivetune.rules.filter.ChainedFullJoin;
import dev.hivetune.rules.filter.ImpossibleCondition;
import dev.hivetune.rules.storage.BlankedColumn;
import dev.hivetune.rules.value.MisreadPattern;
import dev.hivetune.rules.value.OverflowingLiterals;
import dev.hivetune.rules.value.SecondsAsMilliseconds;
import java.util.List;
import java.util.stream.Stream;

/** Rules that only give findings, so that their order among the others does not matter. */
final class FindingRules {
    private static final List<Rule> ALL = List.of(
            new CompileError(),
            new SwappedColumns(),
            new MisreadPattern(),
            new SecondsAsMilliseconds(),
            new OverflowingLiterals(),
            new ChainedFullJoin(),
            new ImpossibleCondition(),
            new UnorderedCollect(),
            new BlankedColumn());

    private FindingRules() {}

    static List<Rule> after(Rule... others) {
        return Stream.concat(Stream.of(others), ALL.stream()).toList();
    }
}
