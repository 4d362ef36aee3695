package io.github.flinkvariant.e2e.s3;

import io.github.flinkvariant.e2e.harness.S3;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import org.gaul.s3proxy.nio2blob.TransientNio2BlobStore;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/** s3proxy, over objects in memory. */
public final class LocalS3 implements S3 {
    private static final String KEY = "dummy";

    private final BlobStore objects = new TransientNio2BlobStore();
    private final AtomicInteger gets = new AtomicInteger();
    private final AtomicInteger copies = new AtomicInteger();
    private volatile int delayMillis;
    private final int port;
    private S3Proxy server;

    public LocalS3() throws Exception {
        objects.createContainer(BUCKET);
        server = listen(observed(), 0);
        port = server.getPort();
    }

    @Override
    public Map<String, String> flinkSettings() {
        return Map.of(
                "s3.endpoint", endpoint(port).toString(),
                "s3.region", "us-east-1",
                "s3.endpoint.region", "us-east-1",
                "s3.access-key", KEY,
                "s3.secret-key", KEY,
                "s3.path.style.access", "true",
                "s3.chunked-encoding.enabled", "false",
                "s3.checksum-validation.enabled", "false",
                "security.delegation.tokens.enabled", "false");
    }

    @Override
    public void interrupt() throws Exception {
        server.stop();
    }

    @Override
    public void resume() throws Exception {
        server = listen(observed(), port);
    }

    @Override
    public void download(String prefix, String directory) throws IOException {
        ListObjectsV2Request.Builder request =
                ListObjectsV2Request.builder().bucket(BUCKET).prefix(prefix);
        ListObjectsV2Response page;
        do {
            page = objects.list(request.build());
            for (S3Object object : page.contents()) {
                Path copy = Path.of(directory, object.key());
                Files.createDirectories(copy.getParent());
                try (InputStream content = objects.getBlob(BUCKET, object.key())) {
                    Files.copy(content, copy, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            request.continuationToken(page.nextContinuationToken());
        } while (page.nextContinuationToken() != null);
    }

    @Override
    public void put(String key, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        objects.putBlob(
                PutObjectRequest.builder()
                        .bucket(BUCKET)
                        .key(key)
                        .contentLength((long) bytes.length)
                        .build(),
                new ByteArrayInputStream(bytes));
    }

    @Override
    public void delayRequests(int milliseconds) {
        delayMillis = milliseconds;
    }

    @Override
    public int takeGetCount() {
        return gets.getAndSet(0);
    }

    @Override
    public int takeCopyCount() {
        return copies.getAndSet(0);
    }

    @Override
    public String encryptionKey(String key) {
        return Objects.requireNonNullElse(objects.blobMetadata(BUCKET, key).ssekmsKeyId(), "none");
    }

    @Override
    public List<String> unfinishedUploads(String prefix) {
        return objects.listMultipartUploads(BUCKET).stream()
                .map(upload -> upload.key())
                .filter(key -> key.startsWith(prefix))
                .toList();
    }

    /** The objects as the server sees them: copies are counted, and reads counted and delayed. */
    private BlobStore observed() {
        InvocationHandler handler =
                (proxy, method, arguments) -> {
                    boolean get = method.getName().equals("getBlob");
                    if (get) {
                        gets.incrementAndGet();
                    }
                    if (method.getName().startsWith("copy")) {
                        copies.incrementAndGet();
                    }
                    if (get || method.getName().startsWith("blobMetadata")) {
                        Thread.sleep(delayMillis);
                    }
                    try {
                        return method.invoke(objects, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                };
        return (BlobStore)
                Proxy.newProxyInstance(
                        BlobStore.class.getClassLoader(),
                        new Class<?>[] {BlobStore.class},
                        handler);
    }

    private static S3Proxy listen(BlobStore objects, int port) throws Exception {
        S3Proxy server =
                S3Proxy.builder()
                        .blobStore(objects)
                        .endpoint(endpoint(port))
                        .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, KEY, KEY)
                        .ignoreUnknownHeaders(true)
                        .stopTimeout(0)
                        .build();
        server.start();
        return server;
    }

    private static URI endpoint(int port) {
        return URI.create("http://127.0.0.1:" + port);
    }
}
