package org.apache.hadoop.hive.ql.exec;

import java.util.ArrayList;
import java.util.List;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.Serializer;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/**
 * Stands before Hive 3's nested class of this name on the class path. That one saves a sublist in a plan by private
 * fields that Java 9 renamed, and so no plan can be saved. This one saves the sublist's elements.
 */
public final class SerializationUtilities$ArrayListSubListSerializer extends Serializer<List<?>> {
    @Override
    public void write(Kryo kryo, Output output, List<?> sublist) {
        kryo.writeObject(output, new ArrayList<>(sublist));
    }

    @Override
    public List<?> read(Kryo kryo, Input input, Class<List<?>> type) {
        return kryo.readObject(input, ArrayList.class);
    }

    @Override
    public List<?> copy(Kryo kryo, List<?> sublist) {
        return kryo.copy(new ArrayList<>(sublist));
    }
}
