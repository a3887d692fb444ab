package dev.tufa.jdbc.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.security.MessageDigest;
import java.util.Base64;

/** The secret that lets clients in. Only its hash is kept, so nothing can print it. */
public final class Token {
  private final byte[] hash;

  public Token(String text) {
    if (!text.matches("[!-~]{16,1000}")) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "A token must have 16 to 1,000 ASCII characters, and no spaces. Make one with: openssl rand -hex 32");
    }
    this.hash = hash(text);
  }

  /** Whether an Authorization header holds the token, as a bearer's or as any user's password. */
  boolean isIn(String authorization) {
    String[] parts = authorization.strip().split(" +", 2);
    if (parts.length < 2) {
      return false;
    } else if (!parts[0].equalsIgnoreCase("Basic")) {
      return parts[0].equalsIgnoreCase("Bearer") && is(parts[1]);
    }
    try {
      String pair = new String(Base64.getDecoder().decode(parts[1]), UTF_8);
      return is(pair.substring(pair.indexOf(':') + 1));
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  /** Takes the same time however much of the token a guess has right. */
  private boolean is(String guess) {
    return MessageDigest.isEqual(hash, hash(guess));
  }

  private static byte[] hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).asBytes();
  }
}
