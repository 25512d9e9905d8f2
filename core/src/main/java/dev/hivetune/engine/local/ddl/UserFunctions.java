package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredFunction;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** ADD JAR, CREATE FUNCTION and DROP FUNCTION. */
public record UserFunctions(Session session) {
    public void add(Utility.AddResources resources) throws IOException {
        for (String written : resources.paths()) {
            Path path = session.path(locate(written));
            if (resources.jars()) {
                session.userCode().addJar(path);
            } else if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            }
        }
    }

    public void create(Statement.CreateFunction create) throws IOException {
        List<Location> jars = new ArrayList<>();
        for (String path : create.resources()) {
            if (path.endsWith(".jar")) {
                jars.add(locate(path));
            }
        }
        for (Location jar : jars) {
            session.userCode().addJar(session.path(jar));
        }
        try {
            Class.forName(create.className(), false, session.userCode().classes());
        } catch (ClassNotFoundException e) {
            throw new Refusal(
                    create.span(), "there is no class " + create.className() + "; name its jar in ADD JAR first");
        } catch (LinkageError e) {
            throw new Refusal(create.span(), "cannot load " + create.className() + ": " + e);
        }
        if (create.temporary()) {
            session.userCode().define(create.name().key(), create.className());
        } else {
            session.change(transaction -> createLasting(create, jars, transaction));
        }
    }

    private void createLasting(Statement.CreateFunction create, List<Location> jars, Transaction transaction) {
        TableName name = session.resolve(create.name());
        session.database(name.database(), create.name().span());
        if (session.permanent().functions().containsKey(name.toString())) {
            throw new Refusal(create.name().span(), "the function " + name + " exists already");
        }
        transaction.change(
                metastore -> metastore.withFunction(name.toString(), new StoredFunction(create.className(), jars)));
    }

    public void drop(Statement.DropFunction drop) throws IOException {
        String name = session.resolve(drop.name()).toString();
        if (drop.temporary() ? session.userCode().drop(drop.name().key()) : dropLasting(name)) {
            return;
        }
        if (!drop.ifExists() && !session.ignoresMissing()) {
            throw new Refusal(
                    drop.name().span(), "there is no function " + drop.name().key());
        }
    }

    private boolean dropLasting(String name) throws IOException {
        boolean exists = session.permanent().functions().containsKey(name);
        if (exists) {
            session.change(transaction -> transaction.change(metastore -> metastore.withoutFunction(name)));
        }
        return exists;
    }

    /** Unlike a LOCATION, a resource without a scheme is a local file. */
    private Location locate(String path) throws IOException {
        return session.locations().ofResource(path, !Places.hasScheme(path));
    }
}
