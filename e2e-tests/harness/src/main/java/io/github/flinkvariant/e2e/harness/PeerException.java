package io.github.flinkvariant.e2e.harness;

/** A call failed inside a peer, or the peer ended. The message holds each cause on a line. */
public final class PeerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PeerException(String message) {
        super(message);
    }
}
