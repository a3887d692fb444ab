package dev.tufa.spark.start;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Cluster;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallationTest {
  @TempDir Path folder;

  private Installation atHome() {
    return new Installation(Map.of("SPARK_HOME", folder.toString()));
  }

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private void sparkOfVersion(String version) throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(file("jars/core.jar", "")))) {
      jar.putNextEntry(new ZipEntry("spark-version-info.properties"));
      jar.write(("version=" + version).getBytes(UTF_8));
    }
  }

  private static void assertRefused(Installation installation, String cause) {
    assertThatThrownBy(() -> Loading.installed(installation))
        .isInstanceOf(TufaException.class)
        .hasMessageContainingAll(cause, "Install Spark 4 and set SPARK_HOME");
  }

  @Test
  void eachSparkThatWillNotDoIsToldApart() throws IOException {
    assertRefused(new Installation(Map.of("SPARK_HOME", "")), "SPARK_HOME is not set");
    assertRefused(atHome(), "jars are not in " + folder);
    sparkOfVersion("3.5.6");
    assertRefused(atHome(), "is version 3.5.6");
    sparkOfVersion("4.1.0");
    assertRefused(atHome(), "cannot be loaded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "libexec", "lib/python3.12/site-packages/pyspark"})
  void findsTheHomeOfACommandOnThePath(String layout) throws IOException {
    Path home = Files.createDirectories(folder.resolve("spark").resolve(layout).resolve("jars"));
    Path links = Files.createDirectory(folder.resolve("links"));
    Files.createSymbolicLink(links.resolve("spark-submit"), file("spark/bin/spark-submit", ""));
    assertThat(new Installation(Map.of("PATH", links.toString())).home())
        .hasValue(home.getParent().toRealPath());
  }

  @Test
  void theUsersPropertiesWinButNotOverTheMasterOrALocalAddress() throws IOException {
    file(
        "conf/spark-defaults.conf",
        """
        # A comment
        spark.master            yarn
        spark.ui.enabled        true\s
        spark.driver.host       gateway
        spark.tufa.first=file
        spark.tufa.second=file
        other                   left out
        """);
    System.setProperty("spark.tufa.second", "process");
    try {
      assertThat(SessionProperties.of("local[2]", atHome(), folder))
          .containsEntry("spark.master", "local[2]")
          .containsEntry("spark.ui.enabled", "true")
          .containsEntry("spark.driver.host", "127.0.0.1")
          .containsEntry("spark.tufa.first", "file")
          .containsEntry("spark.tufa.second", "process")
          .doesNotContainKeys("other", "java.home");
    } finally {
      System.clearProperty("spark.tufa.second");
    }
    assertThat(SessionProperties.of("spark://master:7077", atHome(), folder))
        .containsEntry("spark.driver.host", "gateway");
  }

  @Test
  void yarnNeedsItsConfiguration() {
    assertThatThrownBy(() -> SessionProperties.of("yarn", atHome(), folder))
        .hasMessageContaining("Set HADOOP_CONF_DIR");
  }

  @Test
  void theClassPathIsThatOfSparkSubmit() throws IOException {
    Path own = file("jars/own.jar", "");
    Path first = file("extra/first.jar", "");
    Path format = file("format.jar", "");
    file("extra/notes.txt", "");
    file(
        "conf/spark-defaults.conf",
        "spark.driver.extraClassPath %s/*\nspark.jars file://%s,hdfs:///far.jar"
            .formatted(first.getParent(), format));
    assertThat(atHome().classPath(folder))
        .map(URL::getPath)
        .containsExactly(first.toString(), folder + "/conf/", own.toString(), format.toString());
  }

  @Test
  void sparksLoaderSeesTufasClassesAndNoneOfItsLibraries() throws Exception {
    try (var loader = new SparkLoader(List.of())) {
      assertThat(loader.loadClass(Cluster.class.getName())).isSameAs(Cluster.class);
      assertThat(loader.loadClass("java.sql.Date")).isSameAs(java.sql.Date.class);
      assertThat(loader.loadClass("dev.tufa.spark.session.ContextLoader").getClassLoader())
          .isSameAs(loader);
      assertThatThrownBy(() -> loader.loadClass("org.codehaus.janino.Java"))
          .isInstanceOf(ClassNotFoundException.class);
      assertThat(loader.getResource("org/apache/arrow/vector/IntVector.class")).isNull();
    }
  }
}
