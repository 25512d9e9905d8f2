package dev.hivetune.engine.local.warehouse;

/** The warehouse will not do what was asked. The message is for the user. */
public final class WarehouseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WarehouseException(String message) {
        super(message);
    }

    WarehouseException(String message, Throwable cause) {
        super(message, cause);
    }
}
