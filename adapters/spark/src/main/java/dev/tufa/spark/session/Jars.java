package dev.tufa.spark.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Runner;
import dev.tufa.spark.cluster.Site;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;

/** Makes Tufa's code available to executors, from a folder that lasts as long as the context. */
final class Jars {
  /** All that Spark's own loader gets of Tufa on an executor. */
  private static final List<Class<?>> BRIDGE =
      List.of(
          Runner.class, Site.class, StepFunction.class, ShippedLoader.class, PartFunctions.class);

  private interface Writer {
    void write(OutputStream out) throws IOException;
  }

  private Jars() {}

  static void addBridge(SparkContext context) {
    String jar = make("tufa-bridge.jar", Jars::writeBridge).toUri().toString();
    if (!context.listJars().exists(added -> added.endsWith("/tufa-bridge.jar"))) {
      context.addJar(jar);
    }
  }

  /**
   * The address from which a {@link ShippedLoader} can fetch a jar or folder. With {@code addFile},
   * executors would copy it anew for each of the application's sessions, whatever those run.
   */
  static String serve(SparkContext context, Path code) {
    Path jar =
        make(
            "tufa-" + UUID.nameUUIDFromBytes(code.toString().getBytes(UTF_8)) + ".jar",
            Files.isDirectory(code) ? out -> writeFolder(code, out) : out -> Files.copy(code, out));
    return context.env().rpcEnv().fileServer().addFile(jar.toFile());
  }

  private static synchronized Path make(String name, Writer writer) {
    Path jar = Path.of(SparkFiles.getRootDirectory(), name);
    if (!Files.exists(jar)) {
      Path part = jar.resolveSibling(name + ".part");
      try {
        try (OutputStream out = Files.newOutputStream(part)) {
          writer.write(out);
        }
        Files.move(part, jar, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new TufaException(
            ErrorCode.MODEL_UNAVAILABLE,
            "Cannot pack Tufa's classes for Spark's executors (%s). Set spark.local.dir to a folder with 300 MB free."
                .formatted(e),
            e);
      }
    }
    return jar;
  }

  private static void writeBridge(OutputStream out) throws IOException {
    try (var zip = new ZipOutputStream(out)) {
      for (Class<?> host : BRIDGE) {
        for (Class<?> type : host.getNestMembers()) {
          String name = type.getName().replace('.', '/') + ".class";
          zip.putNextEntry(new ZipEntry(name));
          try (InputStream in = Objects.requireNonNull(type.getResourceAsStream("/" + name))) {
            in.transferTo(zip);
          }
        }
      }
    }
  }

  private static void writeFolder(Path folder, OutputStream out) throws IOException {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(out));
        Stream<Path> files = Files.walk(folder)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(file, zip);
      }
    }
  }
}
