package dev.tufa.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds src/it/application in a temporary folder, against the installed artifacts. */
class MavenArtifactIT {
  private static final Path REPOSITORY = Path.of("target/repository").toAbsolutePath();

  private static String classPath;

  @TempDir Path folder;

  @BeforeAll
  static void build(@TempDir Path project) throws Exception {
    for (String file : List.of("pom.xml", "src/main/java/example/Application.java")) {
      Files.createDirectories(project.resolve(file).getParent());
      Files.copy(Path.of("src/it/application", file), project.resolve(file));
    }
    new Trial(project, Trial.jdks().get(0))
        .run(
            Map.of(),
            Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
            "--batch-mode",
            "--quiet",
            "-Dmaven.repo.local=" + REPOSITORY,
            "-Dtufa.version=" + Trial.VERSION,
            "compile");
    classPath =
        project.resolve("target/classes")
            + File.pathSeparator
            + Files.readString(project.resolve("target/class-path"));
  }

  private static List<String> files(String classifier) throws IOException {
    String name = "tufa-jdbc-" + Trial.VERSION + "-" + classifier + ".jar";
    Path file = Path.of("../../jdbc-driver/target", name);
    try (var jar = new ZipFile(file.toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.tufa.dist.Trial#jdks")
  void anOutsideProjectRunsAQuery(Path jdk) throws Exception {
    var trial = new Trial(folder, jdk);
    assertThat(trial.query(trial.java(), "-cp", classPath, "example.Application", Trial.SQL))
        .doesNotContain("Exception");
  }

  @Test
  void anOutsideProjectGetsTheVersionsThatTufaIsTestedWith() {
    assertThat(libraries(classPath))
        .isNotEmpty()
        .isSubsetOf(libraries(System.getProperty("java.class.path")));
  }

  private static List<String> libraries(String path) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(path)
        .map(entry -> new File(entry).getName())
        .filter(name -> name.endsWith(".jar") && !name.startsWith("tufa-"))
        .toList();
  }

  @Test
  void comesWithSourcesAndTheJavadocOfThePublicPackages() throws IOException {
    assertThat(files("sources")).contains("dev/tufa/jdbc/TufaDriver.java");
    assertThat(files("javadoc"))
        .contains("dev/tufa/package-summary.html", "dev/tufa/jdbc/TufaDriver.html")
        .noneMatch(name -> name.startsWith("dev/tufa/jdbc/connection/"));
  }
}
