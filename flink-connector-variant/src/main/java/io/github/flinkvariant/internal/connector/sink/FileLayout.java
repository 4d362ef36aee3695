package io.github.flinkvariant.internal.connector.sink;

import java.io.Serializable;

/**
 * Which files a sink's rows go to, and in what form.
 *
 * @param fileSize the bytes at which a file ends
 */
record FileLayout(
        RowPartitioner partitions,
        FileEncoding encoding,
        long fileSize,
        SpillDirectories spillDirectories)
        implements Serializable {}
