package dev.tufa.dist;

import static dev.tufa.dist.Trial.absolute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.spark.standalone.Standalone;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SparkJarIT {
  private static final String JAR = absolute("../spark/target/tufa-spark.jar");
  private static final String SPARK = Trial.SPARK_HOME + "/jars/*";

  /** From Java 23 on, the Hadoop in Spark 4.1 cannot tell who the user is. */
  private static final int NEWEST_JAVA_OF_SPARK = 22;

  @TempDir Path folder;
  private Trial trial;

  @BeforeEach
  void prepare() throws IOException {
    trial = new Trial(folder, Trial.jdks().get(0));
  }

  private String[] host() {
    return new String[] {
      trial.java(), "-cp", DriverJarIT.HOST, Host.class.getName(), Trial.SQL, JAR
    };
  }

  @Test
  void anApplicationOnAClusterKeepsSparksOwnLibraries() throws Exception {
    Path tools = Path.of(trial.java()).getParent();
    trial.run(
        Map.of(),
        tools + "/javac",
        "-proc:none",
        "-cp",
        SPARK + File.pathSeparator + JAR,
        "-d",
        "classes",
        absolute("src/it/spark/SparkApplication.java"));
    trial.run(Map.of(), tools + "/jar", "-cf", "application.jar", "-C", "classes", ".");
    trial.set("SPARK_LOCAL_IP", "127.0.0.1");
    Path work = Files.createDirectory(folder.resolve("cluster"));
    try (var cluster = new Standalone(Path.of(Trial.SPARK_HOME), work, 1, 2)) {
      // This is the command that spark-submit ends in.
      trial.query(
          trial.java(),
          "@" + absolute("src/it/spark/java.options"),
          "-cp",
          SPARK,
          "org.apache.spark.deploy.SparkSubmit",
          "--master=" + cluster.master(),
          "--conf=spark.ui.enabled=false",
          "--conf=spark.driver.host=127.0.0.1",
          // So few that the executor embeds the texts.
          "--conf=spark.tufa.driverTexts=500",
          "--jars=" + JAR,
          "--class=example.SparkApplication",
          "application.jar",
          Trial.SQL);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.tufa.dist.Trial#jdks")
  void asADriverItLoadsTheInstalledSparkPastAHostsLibraries(Path jdk) throws Exception {
    trial = new Trial(Files.createDirectory(folder.resolve("host")), jdk);
    trial.set("TUFA_ENGINE", "local[2]");
    trial.set("SPARK_HOME", Trial.SPARK_HOME);
    if (trial.javaVersion() <= NEWEST_JAVA_OF_SPARK) {
      assertThat(trial.query(host())).isEmpty();
    } else {
      assertThat(trial.refusal(host())).contains("Use Java 17 or 21");
    }
  }

  @Test
  void aMissingSparkNamesTheCure() throws Exception {
    trial.set("TUFA_ENGINE", "local[2]");
    trial.set("PATH", "");
    assertThat(trial.refusal(host())).contains("Install Spark 4 and set SPARK_HOME");
  }

  @Test
  void aMasterThatIsDownNamesTheCure() throws Exception {
    String master;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      master = "spark://127.0.0.1:" + free.getLocalPort();
    }
    trial.set("TUFA_ENGINE", master);
    trial.set("SPARK_HOME", Trial.SPARK_HOME);
    assertThat(trial.refusal(host())).contains("No Spark master answers at " + master);
  }
}
