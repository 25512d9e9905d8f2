package dev.hivetune.verify.data;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** What one call says about the values worth giving the columns below it. */
final class Seeds {
    private static final Pattern OF_DATES = Pattern.compile(
            ".*(date|timestamp|DATE|TIMESTAMP).*|year|quarter|month|day|dayof.*|weekofyear|hour|minute|second|last_day|next_day|add_months|months_between|trunc");
    private static final Set<String> WITH_A_REGEX =
            Set.of("rlike", "regexp", "regexp_extract", "regexp_replace", "split");
    private static final List<String> DAYS = List.of(
            "2026-01-14",
            "2026-01-15",
            "2026-01-15 12:00:00",
            "2026-01-31 23:59:59",
            "2025-12-31",
            "2026-02-01 00:00:00");

    private Seeds() {}

    static List<Seed> of(Node call) {
        List<Object> constants = call.constants();
        List<String> texts = constants.stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
        List<Seed> seeds = new ArrayList<>();
        if (call.function.startsWith("like")) {
            texts.forEach(pattern -> seeds.add(random -> Patterns.matchingLike(pattern, random)));
        } else if (WITH_A_REGEX.contains(call.function)) {
            texts.stream()
                    .limit(1)
                    .forEach(pattern ->
                            seeds.add(random -> surrounded(Patterns.matchingRegex(pattern, random), random)));
        } else if (call.function.equals("get_json_object")) {
            texts.forEach(path -> seeds.add(random -> json(path, random.nextBoolean() ? "a" : "1")));
        } else if (OF_DATES.matcher(call.function).matches()) {
            seeds.add(random -> texts.isEmpty() || !texts.get(0).contains("yyyyMM")
                    ? Values.pick(DAYS, random)
                    : Values.pick(DAYS, random).replace("-", ""));
        } else if (call.function.startsWith("cast to") && !call.function.matches(".*(STRING|CHAR)")) {
            seeds.add(random -> random.nextInt(4));
        } else if (!call.function.startsWith("substr")) {
            constants.forEach(constant -> seeds.add(random -> constant));
            call.operands.stream()
                    .filter(operand -> !operand.operands.isEmpty())
                    .limit(LongLists.isLong(constants) ? 1 : Long.MAX_VALUE)
                    .forEach(operand -> constants.forEach(
                            constant -> undone(operand, constant).ifPresent(seeds::add)));
        }
        return seeds;
    }

    /** What makes a simple function of a column equal to a constant. */
    private static Optional<Seed> undone(Node operand, Object constant) {
        Node call = operand.function.startsWith("cast to") ? operand.operands.get(0) : operand;
        Optional<BigDecimal> argument = call.operands.stream()
                .filter(Node::isConstant)
                .findFirst()
                .flatMap(own -> Values.asNumber(own.value(Map.of())));
        Optional<BigDecimal> target = Values.asNumber(constant);
        if (call.function.startsWith("substr") && argument.isPresent()) {
            int before = Math.max(
                    0, Math.min(argument.get().intValue() - 1, DAYS.get(2).length()));
            return Optional.of(random -> DAYS.get(2).substring(0, before)
                    + constant
                    + Values.pick(List.of("", "0101", "-01-01", "1231", "x"), random));
        }
        if (call.function.equals("get_json_object") && call.operands.get(1).value(Map.of()) instanceof String path) {
            return Optional.of(random -> json(path, String.valueOf(constant)));
        }
        if (call.function.equals("length") && target.isPresent()) {
            return Optional.of(random ->
                    "a".repeat(Math.max(0, Math.min(target.get().intValue(), 1000))));
        }
        if (call.function.equals("instr") || call.function.equals("year") || call.function.equals("month")) {
            return Optional.of(
                    random -> call.function.equals("month") ? "2026-" + constant + "-15" : constant + "-06-15");
        }
        return argument.flatMap(by -> target.flatMap(result -> inverse(call.function, by, result)))
                .map(value -> random -> value);
    }

    private static Optional<BigDecimal> inverse(String function, BigDecimal by, BigDecimal result) {
        return switch (function) {
            case "+" -> Optional.of(result.subtract(by));
            case "-" -> Optional.of(result.add(by));
            case "/", "div" -> Optional.of(result.multiply(by));
            case "*" -> by.signum() == 0 ? Optional.empty() : Optional.of(result.divide(by, 2, RoundingMode.HALF_UP));
            default -> Optional.empty();
        };
    }

    private static String surrounded(String match, Random random) {
        return random.nextBoolean() ? match : "a" + match + "b";
    }

    private static String json(String path, String value) {
        String json = '"' + value + '"';
        List<String> keys = Pattern.compile("\\.").splitAsStream(path).skip(1).toList();
        for (int i = keys.size() - 1; i >= 0; i--) {
            String key = keys.get(i);
            json = "{\"" + key.replaceAll("\\[.*", "") + "\":" + (key.contains("[") ? "[" + json + "]" : json) + "}";
        }
        return json;
    }
}
