package dev.hivetune.shell.client;

import static java.util.Objects.requireNonNull;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The clients that may be given one text. A change to it is safe if an expected client reads that part as Hive's lexer
 * does, and every client that does so still will. Only the stretch around a change is read again.
 */
public final class Clients {
    /** So that the first statement and line start like any other. */
    private static final String LEAD = ";\n";

    private final ClientCall call;
    private final String text;
    private final Map<Client, ClientReading> readings = new EnumMap<>(Client.class);

    public Clients(ClientCall call, String given) {
        this.call = call;
        this.text = LEAD + given + "\n";
        LexedText asHive = LexedText.of(LexedText.AS_HIVE, text);
        for (Client client : Client.possible(call.program())) {
            ClientReading reading = new ClientReading(client, call.channel(), text, asHive);
            if (client.isCli() && call.channel() == ClientCall.Channel.INPUT) {
                reading.loseUnfinishedCommand();
            }
            readings.put(client, reading);
        }
    }

    /** Why the text must not be changed so, for a script that is meant for one version of Hive. */
    public Optional<String> objection(Edit change, Dialect dialect) {
        Span span =
                new Span(change.span().start() + LEAD.length(), change.span().end() + LEAD.length());
        List<Client> expected = Client.expected(call.program(), dialect);
        if (expected.stream().allMatch(client -> faultBefore(client, span).isPresent())) {
            return faultBefore(expected.get(0), span)
                    .map(fault -> expected.get(0).mayMisread("this text", fault));
        }
        return readings.keySet().stream()
                .filter(client -> faultBefore(client, span).isEmpty())
                .flatMap(
                        client -> faultAfter(client, span, change.replacement())
                                .map(fault -> client.mayMisread("the new text", fault))
                                .stream())
                .findFirst();
    }

    private Optional<Misreading> faultBefore(Client client, Span span) {
        ClientReading reading = requireNonNull(readings.get(client));
        // What follows a fault is often unsettled to the end, so the short span is asked about first.
        return reading.faultIn(span).or(() -> reading.faultIn(reading.around(span)));
    }

    private Optional<Misreading> faultAfter(Client client, Span span, String replacement) {
        Span around = requireNonNull(readings.get(client)).around(span);
        String changed =
                text.substring(around.start(), span.start()) + replacement + text.substring(span.end(), around.end());
        ClientReading reading =
                new ClientReading(client, call.channel(), changed, LexedText.of(LexedText.AS_HIVE, changed));
        boolean spoilsTheRest = around.end() < text.length() && !reading.endsSettled();
        return reading.faultIn(new Span(0, changed.length()))
                .or(() -> Optional.of(Misreading.OTHER_END).filter(fault -> spoilsTheRest));
    }
}
