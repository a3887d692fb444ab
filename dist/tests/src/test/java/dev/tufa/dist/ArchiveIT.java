package dev.tufa.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchiveIT {
  private static final String NAME = "tufa-" + Trial.VERSION;
  private static final Path ARCHIVE = Path.of("../command/target", NAME).toAbsolutePath();

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.tufa.dist.Trial#jdks")
  void theUnpackedCommandRunsThroughALink(Path jdk) throws Exception {
    var trial = new Trial(folder, jdk);
    Path place = Files.createDirectory(folder.resolve("my programs"));
    trial.run(Map.of(), "tar", "-xzf", ARCHIVE + ".tar.gz", "-C", place.toString());
    Path link = Files.createSymbolicLink(folder.resolve("tufa"), place.resolve(NAME + "/bin/tufa"));
    String error = trial.query(link.toString(), "sql", "data", "--format", "csv", "-e", Trial.SQL);
    assertThat(error).contains("1 row | ").doesNotContainIgnoringCase("warning");
  }

  @Test
  void theCommandRunsOnAnInstalledSparkQuietlyAndLeavesNoFiles() throws Exception {
    var trial = new Trial(folder, Trial.jdks().get(0));
    trial.run(Map.of(), "tar", "-xzf", ARCHIVE + ".tar.gz");
    String[] command = {
      folder + "/" + NAME + "/bin/tufa", "sql", "data", "--format", "csv", "-e", Trial.SQL
    };
    trial.set("TUFA_ENGINE", "local[2]");
    trial.set("SPARK_HOME", folder.toString());
    assertThat(trial.refusal(command)).hasLineCount(1).contains("set SPARK_HOME");

    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    trial.set("SPARK_HOME", Trial.SPARK_HOME);
    trial.set("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
    assertThat(trial.query(command)).contains("1 row | ").doesNotContain("WARN", "INFO", "SLF4J");
    assertThat(folder.toFile().list())
        .containsOnly(NAME, "data", "cache", "store", "output", "error", "temporary");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void theZipHasTheSameFilesAndALauncherForWindows() throws Exception {
    var trial = new Trial(folder, Trial.jdks().get(0));
    String tar = trial.run(Map.of(), "tar", "-tzf", ARCHIVE + ".tar.gz").output();
    try (var zip = new ZipFile(ARCHIVE + ".zip")) {
      assertThat(zip.stream().map(ZipEntry::getName).filter(name -> !name.endsWith("/")))
          .containsExactlyInAnyOrderElementsOf(
              tar.lines().filter(name -> !name.endsWith("/")).toList());
      assertThat(zip.getInputStream(zip.getEntry(NAME + "/bin/tufa.cmd")))
          .asString(UTF_8)
          .startsWith("@echo off\r\n");
    }
  }
}
