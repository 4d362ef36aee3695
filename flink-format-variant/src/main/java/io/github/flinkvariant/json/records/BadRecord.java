package io.github.flinkvariant.json.records;

import io.github.flinkvariant.encoding.VariantException.Reason;

/**
 * What is wrong with a record, and where.
 *
 * @param offset where the record starts in its file or message
 * @param linesToFault how many lines further on the fault was found
 * @param excerpt the text at the fault, escaped and quoted
 */
public record BadRecord(
        Reason reason, String problem, long offset, int linesToFault, String excerpt) {}
