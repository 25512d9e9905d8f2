package dev.hivetune.report;

import com.google.gson.GsonBuilder;

/** Records as JSON that people can read too. */
final class Json {
    private Json() {}

    static String of(Object value) {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(value) + "\n";
    }
}
