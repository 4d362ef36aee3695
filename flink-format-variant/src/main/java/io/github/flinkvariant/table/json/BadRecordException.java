package io.github.flinkvariant.table.json;

import static io.github.flinkvariant.table.json.VariantJsonOptions.ERROR_COLUMN;
import static io.github.flinkvariant.table.json.VariantJsonOptions.IGNORE_PARSE_ERRORS;
import static io.github.flinkvariant.table.json.VariantJsonOptions.quoted;

import java.io.IOException;

/** Input that stops a job. Its one-line message gives the place, the cause and an excerpt. */
public final class BadRecordException extends IOException {
    /** Ends the message of a record that options could skip or keep. */
    public static final String REMEDY =
            String.format(
                    "To read on past bad records, set %s or %s.",
                    quoted(IGNORE_PARSE_ERRORS), quoted(ERROR_COLUMN));

    private static final long serialVersionUID = 1L;

    BadRecordException(String message) {
        super(message);
    }

    static BadRecordException avoidable(String description) {
        return new BadRecordException(description + " " + REMEDY);
    }
}
