package io.github.flinkvariant.e2e.harness;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** An S3 server on the loopback interface, with one bucket that lasts as long as its process. */
public interface S3 {
    String PEER = "s3";
    String BUCKET = "bucket";

    /** The settings that point Flink's S3 plugin at this server, and at no other. */
    Map<String, String> flinkSettings();

    /** Drops all connections, and refuses new ones until {@link #resume}. */
    void interrupt() throws Exception;

    void resume() throws Exception;

    /** Makes the server wait before it answers each request for an object or its size. */
    void delayRequests(int milliseconds);

    /** The number of GET requests for objects since the last call. */
    int takeGetCount();

    /** The number of requests to copy an object since the last call. */
    int takeCopyCount();

    /** The id of the KMS key that an object is stored under, or "none". */
    String encryptionKey(String key);

    /** The keys with this prefix whose multipart uploads are neither complete nor aborted. */
    List<String> unfinishedUploads(String prefix);

    void put(String key, String text);

    /** Copies each object whose key starts with the prefix to that key under a local directory. */
    void download(String prefix, String directory) throws IOException;
}
