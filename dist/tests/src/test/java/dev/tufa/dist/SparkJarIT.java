package dev.tufa.dist;

import static dev.tufa.dist.Trial.absolute;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkJarIT {
  private static final String JAR = absolute("../spark/target/tufa-spark.jar");
  private static final String SPARK = Trial.SPARK_HOME + "/jars/*";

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
  void aSubmittedApplicationKeepsSparksOwnLibraries() throws Exception {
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
    // This is the command that spark-submit ends in.
    trial.query(
        trial.java(),
        "@" + absolute("src/it/spark/java.options"),
        "-cp",
        SPARK,
        "org.apache.spark.deploy.SparkSubmit",
        "--master=local[2]",
        "--conf=spark.ui.enabled=false",
        "--jars=" + JAR,
        "--class=example.SparkApplication",
        "application.jar",
        Trial.SQL);
  }

  @Test
  void asADriverItLoadsTheInstalledSparkPastAHostsLibraries() throws Exception {
    trial.set("TUFA_ENGINE", "local[2]");
    trial.set("SPARK_HOME", Trial.SPARK_HOME);
    assertThat(trial.query(host())).isEmpty();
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
