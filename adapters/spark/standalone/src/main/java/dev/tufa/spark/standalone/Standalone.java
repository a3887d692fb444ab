package dev.tufa.spark.standalone;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A standalone master and its workers, each a process on free ports of the loopback address. They
 * need only Spark's jars, and get nothing of this process's environment.
 */
public final class Standalone implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final Pattern STARTED = Pattern.compile("Starting Spark master at (\\S+)\\s");
  private static final Pattern REGISTERED = Pattern.compile("(Successfully registered)");
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final Path home;
  private final Path folder;
  private final List<Process> processes = new ArrayList<>();
  private final String master;

  /** The home holds Spark's folder of jars. Logs and working files go in the folder. */
  public Standalone(Path home, Path folder, int workers, int coresEach)
      throws IOException, InterruptedException {
    this.home = home.toAbsolutePath();
    this.folder = folder.toAbsolutePath();
    if (!Files.isDirectory(home.resolve("jars"))) {
      throw new IOException("No Spark is in %s. Set SPARK_HOME to Spark's folder.".formatted(home));
    }
    try {
      start("master.Master", List.of());
      master = await(0, STARTED);
      for (int worker = 1; worker <= workers; worker++) {
        // The memory is only the most that executors may ask for.
        String work = this.folder.resolve("work-" + worker).toString();
        start("worker.Worker", List.of("-c", "" + coresEach, "-m", "64g", "-d", work, master));
      }
      for (int worker = 1; worker <= workers; worker++) {
        await(worker, REGISTERED);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Its spark:// address. */
  public String master() {
    return master;
  }

  /** The processes of the executors that are running. */
  public List<ProcessHandle> executors() {
    return processes.stream()
        .flatMap(Process::children)
        .filter(child -> child.info().command().orElse("").contains("java"))
        .toList();
  }

  private void start(String daemon, List<String> arguments) throws IOException {
    Path temporary = Files.createDirectories(folder.resolve("local-" + processes.size()));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + File.separator + "*" + File.pathSeparator + ownClasses(),
                Tethered.class.getName(),
                "org.apache.spark.deploy." + daemon,
                "--host",
                HOST,
                "--port",
                "0",
                "--webui-port",
                "0"));
    command.addAll(arguments);
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().retainAll(List.of("PATH", "SystemRoot"));
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME", System.getProperty("java.home"),
                "SPARK_HOME", home.toString(),
                "SPARK_CONF_DIR", temporary.toString(),
                "SPARK_SCALA_VERSION", "2.13",
                "SPARK_LOCAL_IP", HOST,
                "SPARK_LOCAL_DIRS", temporary.toString()));
    processes.add(
        builder.redirectErrorStream(true).redirectOutput(log(processes.size()).toFile()).start());
  }

  /** What a process's log says in the pattern's group, once it says so. */
  private String await(int process, Pattern words) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      boolean alive = processes.get(process).isAlive();
      String log = Files.readString(log(process), ISO_8859_1);
      Matcher found = words.matcher(log);
      if (found.find()) {
        return found.group(1);
      } else if (!alive || Instant.now().isAfter(deadline)) {
        throw new IOException("A process of Spark did not start. It said: " + log);
      }
      Thread.sleep(PAUSE.toMillis());
    }
  }

  private Path log(int process) {
    return folder.resolve("process-" + process + ".log");
  }

  private static Path ownClasses() throws IOException {
    try {
      return Path.of(Tethered.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /** The daemons go first, or they would replace their executors. */
  @Override
  public void close() {
    List<ProcessHandle> all = new ArrayList<>(processes.stream().map(Process::toHandle).toList());
    processes.stream().flatMap(Process::descendants).forEach(all::add);
    all.forEach(ProcessHandle::destroyForcibly);
    processes.forEach(process -> process.onExit().join());
  }
}
