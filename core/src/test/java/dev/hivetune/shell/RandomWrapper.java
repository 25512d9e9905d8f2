package dev.hivetune.shell;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;

/**
 * A seeded shell script that gives a stub {@code hive} one text full of what shells treat specially. It is spelt here
 * without the product's help. {@code $day} and {@code $db} come from the environment.
 */
record RandomWrapper(String text, boolean trims) {
    private static final List<String> WORDS = List.of(
            "select",
            " ",
            " ",
            "\n",
            "\n  ",
            "a",
            "_1",
            "`",
            "`order`",
            "$",
            "$x",
            "${other}",
            "${hivevar:day}",
            "$(x)",
            "'$.a'",
            "\\",
            "\\\\",
            "\\t",
            "\\\n",
            "!",
            "!=",
            "!!",
            "'",
            "\"",
            "\"\"",
            "#",
            "*",
            ";",
            "--",
            "访客",
            "😀",
            "\t",
            "(",
            ")",
            "{x}",
            "~",
            "%s",
            "END");

    static RandomWrapper of(Random random) {
        String word = word(random);
        return switch (random.nextInt(14)) {
            case 0 -> exact("hive -e " + word);
            case 1 -> exact("sql=" + word + "\necho \"$sql\" >/dev/null\nclient=hive\n$client -e \"$sql\"");
            case 2 -> exact("run() {\n  local q=$1\n  hive -e \"${q}\"\n}\nif true; then run " + word + "; fi");
            case 3 -> exact("sql=" + word + "\nsql+=" + word(random) + "\nhive -e \"$sql\"");
            case 4 -> exact("count=$(hive -e " + word + " | cat)");
            case 5 -> exact("count=`hive -e " + escaped(word, "\\`") + "`");
            case 6 -> exact("count=\"`hive -e " + escaped(word, "\\`\"") + "`\"");
            case 7 -> exact("echo " + word + " | hive");
            case 8 -> exact("printf '%s\\n' " + word + " |\n hive -S");
            case 9 -> exact("hive <<< " + word);
            case 10 -> exact("hive " + document(random, ""));
            case 11 -> exact("cat " + document(random, " | hive -f /dev/stdin"));
            case 12 -> new RandomWrapper("sql=$(cat " + document(random, "") + "\n)\nhive -e \"$sql\"\n", true);
            default -> new RandomWrapper("read -r -d '' sql " + document(random, "") + "\nhive -e \"$sql\"\n", true);
        };
    }

    static String sql(Random random) {
        return random.ints(random.nextInt(6), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(joining());
    }

    private static RandomWrapper exact(String text) {
        return new RandomWrapper(text + "\n", false);
    }

    private static String word(Random random) {
        StringBuilder word = new StringBuilder("\"select 1 \"");
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
            String sql = sql(random);
            word.append(
                    switch (random.nextInt(7)) {
                        case 0 -> "'" + sql.replace("'", "'\"'\"'") + "'";
                        case 1 -> "$'" + escaped(sql, "\\'").replace("\n", "\\n") + "'";
                        case 2 -> escaped(sql.replace("\n", ""), " \t`$\\!'\"#*;(){}~");
                        case 3 -> variable(random) + "''";
                        default -> '"' + expanding(random, "\"") + '"';
                    });
        }
        return word.toString();
    }

    private static String document(Random random, String restOfLine) {
        boolean raw = random.nextInt(3) == 0;
        boolean indented = random.nextBoolean();
        String body = raw ? sql(random) + sql(random) + sql(random) : expanding(random, "") + expanding(random, "");
        String lines = ("select 1 " + body + " x\nEND").replaceAll("END(?!\\z)", "end");
        return (indented ? "<<-" : "<<")
                + (raw ? List.of("'END'", "\"END\"", "\\END").get(random.nextInt(3)) : "END")
                + restOfLine
                + ("\n" + lines).replace("\n", indented ? "\n\t\t" : "\n");
    }

    /** With a needless backslash now and then, a line continuation, or a dollar sign that starts nothing. */
    private static String expanding(Random random, String quote) {
        return escaped(sql(random), "\\`$" + quote)
                + List.of("", "", "\\d", "\\!", "\\\n", "$.", "$ ").get(random.nextInt(7))
                + variable(random)
                + List.of(" ", ".", "'").get(random.nextInt(3))
                + escaped(sql(random), "\\`$" + quote);
    }

    private static String variable(Random random) {
        return List.of("$day", "${day}", "$db", "${db:0:2}").get(random.nextInt(4));
    }

    private static String escaped(String text, String special) {
        return text.codePoints()
                .mapToObj(character -> (special.indexOf(character) >= 0 ? "\\" : "") + Character.toString(character))
                .collect(joining());
    }
}
