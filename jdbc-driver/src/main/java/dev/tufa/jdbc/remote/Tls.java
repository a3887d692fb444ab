package dev.tufa.jdbc.remote;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Layers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Reads the keys and certificates of the two ends of an HTTPS connection. */
public final class Tls {
  private Tls() {}

  /** For a server that proves itself with the key in this file. */
  public static SSLContext serving(Path keystore, String password) {
    try {
      KeyStore store = KeyStore.getInstance(keystore.toFile(), password.toCharArray());
      boolean hasKey = false;
      for (String alias : Collections.list(store.aliases())) {
        hasKey |= store.isKeyEntry(alias);
      }
      checkArgument(hasKey);
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password.toCharArray());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The keystore %s cannot be read. It must be a PKCS #12 file that holds a private key, with its password in %s."
              .formatted(keystore, Layers.KEYSTORE_VARIABLE),
          e);
    }
  }

  /** For a client that trusts the certificates in this file, and no others. */
  static SSLContext trusting(String file) {
    try (InputStream input = Files.newInputStream(Path.of(file))) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(input)) {
        store.setCertificateEntry(String.valueOf(store.size()), certificate);
      }
      checkArgument(store.size() > 0);
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The certificate %s cannot be read. It must be a PEM file with the certificate of the server or of its issuer."
              .formatted(file),
          e);
    }
  }
}
