package dev.hivetune.plan.typed;

import dev.hivetune.catalog.Functions;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Decides what a scalar or table function's name means: a macro, the session's state, a stand-in, or Hive's class. */
record Calls(Typing typing) {
    /** Built-in functions that run whatever code, or read whatever file, their arguments name. */
    private static final Set<String> RUN_USER_CODE = Set.of("reflect", "reflect2", "java_method", "in_file");

    /** Those that only mean something inside a running Hive job. */
    private static final Set<String> NEED_A_CLUSTER = Set.of(
            "assert_true_oom",
            "bucket_number",
            "current_authorizer",
            "current_groups",
            "exception_in_vertex_udf",
            "get_llap_splits",
            "get_splits",
            "get_sql_schema",
            "restrict_information_schema",
            "surrogate_key");

    Term scalar(Expression.Call call, List<Term> arguments) {
        String name = call.name();
        if (call.over().isPresent()
                || call.distinct()
                || !call.withinGroup().isEmpty()
                || call.filter().isPresent()) {
            throw new Refusal(call.span(), name + " is not a built-in aggregate or window function");
        }
        Environment environment = typing.environment();
        Statement.CreateMacro macro = environment.macros().get(name);
        if (macro != null) {
            return expanded(macro, call, arguments);
        }
        Functions.Kind kind = typing.catalog().functions().kindOf(call);
        boolean builtIn =
                kind != Functions.Kind.UNKNOWN && !environment.functions().containsKey(name);
        if (environment.userCode().isEmpty() && (!builtIn || RUN_USER_CODE.contains(name))) {
            return new StandIns(typing).scalar(name, arguments);
        }
        if (kind != Functions.Kind.TABLE && !typing.dialect().hasHiveExpressions()) {
            return onSpark(call, arguments);
        }
        if (!builtIn) {
            if (!environment.functions().containsKey(name)) {
                throw new Refusal(call.function().span(), "there is no function " + name);
            }
            return typing.functions().call(name, arguments);
        }
        if (kind == Functions.Kind.TABLE) {
            throw new Refusal(call.span(), name + " cannot be part of an expression: use LATERAL VIEW");
        }
        return builtIn(call, arguments);
    }

    private Term builtIn(Expression.Call call, List<Term> arguments) {
        requireLocal(call);
        Optional<Term> state = arguments.isEmpty() ? sessionState(call.name()) : Optional.empty();
        return state.orElseGet(() -> typing.conversions().call(call.name(), arguments));
    }

    /** Spark's function is opaque, unless Hive has one of that name which takes these arguments. */
    private Term onSpark(Expression.Call call, List<Term> arguments) {
        try {
            if (call.name().equals("ifnull")) {
                return typing.conversions().call("coalesce", arguments);
            }
            return typing.catalog().functions().isSparkOnly(call)
                    ? new StandIns(typing).scalar(call.name(), arguments)
                    : builtIn(call, arguments);
        } catch (HiveFailure takesOtherArguments) {
            return new StandIns(typing).scalar(call.name(), arguments);
        }
    }

    Term table(Expression.Call call, List<Term> arguments) {
        if (typing.catalog().functions().kindOf(call) != Functions.Kind.TABLE) {
            throw new Refusal(call.span(), call.name() + " is not a built-in table function");
        }
        requireLocal(call);
        return typing.functions().table(call.name(), arguments);
    }

    private static void requireLocal(Expression.Call call) {
        if (NEED_A_CLUSTER.contains(call.name())) {
            throw new Refusal(call.span(), call.name() + " is not supported");
        }
    }

    private Optional<Term> sessionState(String function) {
        Instant now = typing.environment().now();
        Supplier<LocalDateTime> local =
                () -> LocalDateTime.ofInstant(now, typing.functions().zone());
        return Optional.ofNullable(
                switch (function) {
                    case "current_timestamp" -> new Term.Constant(HiveType.TIMESTAMP, local.get());
                    case "current_date" ->
                        new Term.Constant(HiveType.DATE, local.get().toLocalDate());
                    case "unix_timestamp" -> new Term.Constant(HiveType.BIGINT, now.getEpochSecond());
                    case "current_database", "current_schema" ->
                        Term.Constant.of(typing.catalog().database());
                    case "current_catalog" -> Term.Constant.of("hive");
                    case "current_user", "logged_in_user" -> Term.Constant.of(System.getProperty("user.name"));
                    default -> null;
                });
    }

    private Term expanded(Statement.CreateMacro macro, Expression.Call call, List<Term> arguments) {
        if (arguments.size() != macro.parameters().size()) {
            throw new Refusal(
                    call.span(),
                    "the macro " + call.name() + " takes " + macro.parameters().size() + " arguments");
        }
        Map<String, Term> parameters = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            ColumnDefinition parameter = macro.parameters().get(i);
            parameters.put(
                    parameter.name().key(),
                    typing.functions()
                            .cast(
                                    arguments.get(i),
                                    HiveType.parse(parameter.type().text())));
        }
        Typing body = new Typing(typing.catalog(), typing.environment().withoutMacro(call.name()), Bindings.none());
        ExpressionTyper typer =
                new ExpressionTyper(body, Optional.empty(), Optional.empty(), Optional.empty(), parameters);
        return Typing.inside("the macro " + call.name(), call.span(), () -> typer.type(macro.body()));
    }
}
