package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonIOException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records as JSON files. */
final class JsonFiles {
    private static final Gson GSON = new GsonBuilder()
            .registerTypeAdapterFactory(new Optionals())
            .serializeNulls()
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create();

    private JsonFiles() {}

    static void write(Path file, Object value) throws IOException {
        try (Writer text = Files.newBufferedWriter(file)) {
            GSON.toJson(value, text);
            text.write('\n');
        } catch (JsonIOException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
        Folders.sync(file);
    }

    static <T> T read(Path file, Class<T> type) throws IOException {
        try (BufferedReader text = Files.newBufferedReader(file)) {
            return requireNonNull(GSON.fromJson(text, type));
        } catch (RuntimeException e) {
            // Gson passes on whatever a record's constructor throws at a missing field.
            throw damaged(file, e);
        }
    }

    static WarehouseException damaged(Path file, RuntimeException cause) {
        return new WarehouseException(file + " is damaged; restore it from a copy, or use another warehouse", cause);
    }

    /** An empty optional is null. */
    private static final class Optionals implements TypeAdapterFactory {
        @Override
        @SuppressWarnings("unchecked")
        public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
            if (type.getRawType() != Optional.class) {
                return null;
            }
            TypeToken<?> content = TypeToken.get(((ParameterizedType) type.getType()).getActualTypeArguments()[0]);
            return (TypeAdapter<T>) around(gson.getAdapter(content));
        }

        private static <T> TypeAdapter<Optional<T>> around(TypeAdapter<T> content) {
            return new TypeAdapter<>() {
                @Override
                public void write(JsonWriter writer, Optional<T> value) throws IOException {
                    content.write(writer, value.orElse(null));
                }

                @Override
                public Optional<T> read(JsonReader reader) throws IOException {
                    return Optional.ofNullable(content.read(reader));
                }
            };
        }
    }
}
