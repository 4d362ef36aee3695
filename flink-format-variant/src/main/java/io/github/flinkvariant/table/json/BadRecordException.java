package io.github.flinkvariant.table.json;

import java.io.IOException;

/** Input that stops a job. Its one-line message gives the place, the cause and an excerpt. */
public final class BadRecordException extends IOException {
    private static final long serialVersionUID = 1L;

    BadRecordException(String message) {
        super(message);
    }
}
