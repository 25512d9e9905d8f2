package dev.hivetune.plan.typed;

import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** UNIQUEJOIN is a full join of all its tables on one key. It keeps a key that all have, or that a preserved one has. */
record UniqueJoin(Typing typing) {
    Step of(FromItem.Special syntax, List<Step> tables) {
        Conversions conversions = typing.conversions();
        List<List<Slot>> keys = new ArrayList<>();
        List<Term> present = new ArrayList<>();
        List<Term> reasonsToKeep = new ArrayList<>();
        Step joined = new Step.OneRow();
        for (FromItem.Special.Participant participant : syntax.participants()) {
            if (participant.keys().size() != syntax.participants().get(0).keys().size()) {
                throw new Refusal(
                        participant.keys().get(0).span(), "the tables of a UNIQUEJOIN need the same number of keys");
            }
            Map<Slot, Term> definitions = new LinkedHashMap<>();
            Term isPresent =
                    typing.functions().call("isnotnull", typing.held(Term.Constant.of(true), "present", definitions));
            List<Slot> own = participant.keys().stream()
                    .map(key -> typing.held(
                            ExpressionTyper.ofRows(typing, Optional.empty()).type(key), "key", definitions))
                    .toList();
            Step table = new Step.Extend(tables.get(keys.size()), definitions);
            joined = keys.isEmpty() ? table : new Step.Join(FromItem.Join.Kind.FULL, joined, table, matches(keys, own));
            keys.add(own);
            present.add(isPresent);
            if (participant.preserved()) {
                reasonsToKeep.add(isPresent);
            }
        }
        reasonsToKeep.add(conversions.all(present));
        return new Step.Filter(joined, conversions.any(reasonsToKeep));
    }

    private Term matches(List<List<Slot>> earlier, List<Slot> own) {
        Conversions conversions = typing.conversions();
        return conversions.all(IntStream.range(0, own.size())
                .mapToObj(i -> typing.operators()
                        .compare(
                                "=",
                                conversions.call(
                                        "coalesce",
                                        earlier.stream()
                                                .<Term>map(keys -> keys.get(i))
                                                .toList()),
                                own.get(i)))
                .toList());
    }
}
