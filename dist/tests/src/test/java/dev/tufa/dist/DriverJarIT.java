package dev.tufa.dist;

import static dev.tufa.dist.Trial.absolute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DriverJarIT {
  private static final String JAR = absolute("../driver/target/tufa-driver.jar");
  static final String HOST =
      absolute("target/test-classes") + File.pathSeparator + absolute("target/host") + "/*";

  /** Native code names these packages, or these libraries look for their files here. */
  private static final List<String> UNMOVED =
      List.of(
          "ai/djl/",
          "ai/onnxruntime/",
          "arrow_cdata_jni/",
          "com/sun/jna/",
          "cv/",
          "libduckdb_java.so_",
          "native/lib/",
          "nlp/",
          "org/apache/arrow/c/",
          "org/duckdb/",
          "org/sqlite/",
          "sqlite-jdbc.properties");

  private static final Pattern OWN =
      Pattern.compile(
          "(META-INF/versions/\\d+/)?dev/tufa/.*|META-INF/(MANIFEST.MF|LICENSE|third-party/.*"
              + "|services/(java.sql.Driver|dev.tufa..*|ai.djl..*))");

  @TempDir Path folder;

  private static List<String> files() throws IOException {
    try (var jar = new ZipFile(JAR)) {
      return jar.stream().map(ZipEntry::getName).filter(name -> !name.endsWith("/")).toList();
    }
  }

  /** JDK 24 and later warn of any native library and any use of Unsafe; nothing else may speak. */
  private static void assertQuiet(String error) {
    assertThat(error.lines().filter(line -> !line.isBlank()))
        .allMatch(
            line ->
                line.matches(
                    "WARNING: .*(restricted|Restricted|[Uu]nsafe|native|deprecated|maintainers|has been called by).*"));
  }

  @ParameterizedTest
  @MethodSource("dev.tufa.dist.Trial#jdks")
  void runsInAClassLoaderOfItsOwn(Path jdk) throws Exception {
    var trial = new Trial(folder, jdk);
    assertQuiet(trial.query(trial.java(), "-cp", HOST, Host.class.getName(), Trial.SQL, JAR));
  }

  @ParameterizedTest
  @MethodSource("dev.tufa.dist.Trial#jdks")
  void runsBehindTheHostsLibrariesOnOneClassPath(Path jdk) throws Exception {
    var trial = new Trial(folder, jdk);
    String path = HOST + File.pathSeparator + JAR;
    assertQuiet(trial.query(trial.java(), "-cp", path, Host.class.getName(), Trial.SQL));
  }

  @Test
  void everythingThatCanMoveHasMoved() throws IOException {
    assertThat(
            files().stream()
                .filter(name -> !OWN.matcher(name).matches())
                .filter(name -> UNMOVED.stream().noneMatch(name::startsWith))
                .map(name -> name.replaceFirst("/[^/]*\\.class$", "/"))
                .distinct())
        .as("Relocate or exclude these in dist/shaded/pom.xml")
        .isEmpty();
  }

  @Test
  void hasNothingOfSparkAndSaysWhichJarHas() throws Exception {
    assertThat(files()).noneMatch(name -> name.startsWith("dev/tufa/spark/"));
    var trial = new Trial(folder, Trial.jdks().get(0));
    trial.set("TUFA_ENGINE", "local[2]");
    assertThat(trial.refusal(trial.java(), "-cp", HOST, Host.class.getName(), Trial.SQL, JAR))
        .contains("Use tufa-spark.jar in place of tufa-driver.jar");
  }

  @Test
  void offersNoDriverButTufas() throws IOException {
    try (var jar = new ZipFile(JAR)) {
      assertThat(jar.getInputStream(jar.getEntry("META-INF/services/java.sql.Driver")))
          .asString(UTF_8)
          .isEqualToIgnoringNewLines("dev.tufa.jdbc.TufaDriver");
    }
  }

  @Test
  void leavesAloneTheEmbeddedModelsOperatorDomain() throws IOException {
    try (var jar = new ZipFile(JAR)) {
      assertThat(jar.getInputStream(jar.getEntry("dev/tufa/models/embedded/Graph.class")))
          .asString(UTF_8)
          .contains("com.microsoft")
          .doesNotContain("shaded.com.microsoft");
    }
  }

  @Test
  void hasNativeCodeForEachSystemAndNoDebugSymbols() throws IOException {
    List<String> files = files();
    for (String library : List.of("duckdb", "sqlite", "arrow_cdata", "onnxruntime", "tokenizers")) {
      for (String system :
          List.of("\\.so|linux_amd64", "\\.dylib|osx_universal", "\\.dll|windows_amd64")) {
        assertThat(files)
            .as("%s for %s", library, system)
            .anyMatch(name -> name.matches(".*" + library + ".*(" + system + ")"));
      }
    }
    assertThat(files).noneMatch(name -> name.endsWith(".pdb") || name.contains(".dSYM"));
  }

  @Test
  void keepsLicencesAndNotices() throws IOException {
    assertThat(files())
        .contains("META-INF/LICENSE", "META-INF/third-party/THIRD-PARTY.txt")
        .anyMatch(name -> name.matches("META-INF/third-party/calcite-core.*/NOTICE"))
        .anyMatch(name -> name.matches("META-INF/third-party/onnxruntime.*/ThirdPartyNotices.txt"));
  }
}
