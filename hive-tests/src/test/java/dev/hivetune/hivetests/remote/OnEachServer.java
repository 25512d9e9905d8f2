package dev.hivetune.hivetests.remote;

import dev.hivetune.hivetests.HiveServer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A test's body, for each server side by side, with a folder of its own that holds the gateway's password. */
interface OnEachServer {
    void test(HiveServer server, Path folder) throws Exception;

    static void run(Path parent, OnEachServer body) {
        HiveServer.onEach(server -> {
            try {
                Path folder = Files.createDirectories(parent.resolve(server.name()));
                Files.writeString(folder.resolve("password"), "\uFEFF" + Gateway.PASSWORD + "\r\n");
                body.test(server, folder);
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
    }
}
