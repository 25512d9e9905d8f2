package dev.hivetune.engine.local.query.mapping;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One row: which calls it applies to, and their SQL.
 *
 * @param repeating whether the last parameter stands for any number of arguments
 * @param template empty where the row does not apply after all
 */
public record Mapping(
        Term.Form form,
        List<String> functions,
        List<Predicate<Term>> parameters,
        boolean repeating,
        Predicate<Site> condition,
        Function<Site, Optional<String>> template) {

    /** Starts a row for the functions, whose names are separated by spaces. */
    @SafeVarargs
    static Mapping call(String functions, Predicate<Term>... parameters) {
        List<Predicate<Term>> listed = new ArrayList<>();
        for (Predicate<Term> parameter : parameters) {
            listed.add(parameter);
        }
        return new Mapping(
                Term.Form.SCALAR,
                List.of(functions.split(" ", -1)),
                listed,
                false,
                site -> true,
                site -> Optional.empty());
    }

    static Mapping cast(Predicate<Term> source, Predicate<HiveType> target) {
        return call("cast", source).as(Term.Form.CAST).when(site -> target.test(site.result()));
    }

    Mapping as(Term.Form other) {
        return new Mapping(other, functions, parameters, repeating, condition, template);
    }

    Mapping andSoOn() {
        return new Mapping(form, functions, parameters, true, condition, template);
    }

    Mapping when(Predicate<Site> also) {
        return new Mapping(form, functions, parameters, repeating, condition.and(also), template);
    }

    Mapping is(String sql) {
        return is(site -> sql);
    }

    Mapping is(Function<Site, String> sql) {
        return mayBe(sql.andThen(Optional::of));
    }

    Mapping mayBe(Function<Site, Optional<String>> sql) {
        return new Mapping(form, functions, parameters, repeating, condition, sql);
    }

    public Optional<Template> applyTo(Site site) {
        List<Term> arguments = site.call().operands();
        boolean fits = site.call().form() == form
                && (repeating ? arguments.size() >= parameters.size() : arguments.size() == parameters.size())
                && IntStream.range(0, arguments.size())
                        .allMatch(i -> parameters
                                .get(Math.min(i, parameters.size() - 1))
                                .test(arguments.get(i)));
        return fits && condition.test(site) ? template.apply(site).map(Template::new) : Optional.empty();
    }
}
