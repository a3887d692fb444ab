package dev.tufa.spark.start;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Spark that an environment points to, read as spark-submit reads it. */
record Installation(Map<String, String> environment) {

  /** SPARK_HOME, or else the folder that the spark-submit on the PATH belongs to. */
  Optional<Path> home() {
    return variable("SPARK_HOME")
        .map(Path::of)
        .or(
            () ->
                entries(variable("PATH").orElse(""))
                    .map(folder -> new File(folder, "spark-submit"))
                    .filter(File::isFile)
                    .flatMap(Installation::homesNear)
                    .filter(home -> new File(home, "jars").isDirectory())
                    .map(File::toPath)
                    .findFirst());
  }

  /** The layouts of Spark's own archive, of Homebrew and of pip. */
  private static Stream<File> homesNear(File command) {
    try {
      File root = new File(command.toPath().toRealPath() + "/../..").getCanonicalFile();
      return Stream.concat(
          Stream.of(root, new File(root, "libexec")),
          children(new File(root, "lib")).map(python -> new File(python, "site-packages/pyspark")));
    } catch (IOException gone) {
      return Stream.empty();
    }
  }

  /** Those of spark-defaults.conf, under the process's own system properties. */
  Map<String, String> properties() {
    var all = new Properties();
    Optional<Path> file = settingsFolder().map(folder -> folder.resolve("spark-defaults.conf"));
    if (file.isPresent() && Files.exists(file.get())) {
      try (Reader reader = Files.newBufferedReader(file.get())) {
        all.load(reader);
      } catch (IOException | IllegalArgumentException e) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "%s cannot be read. It must be a Java properties file in UTF-8.".formatted(file.get()),
            e);
      }
    }
    all.putAll(System.getProperties());
    Map<String, String> properties = new TreeMap<>();
    all.stringPropertyNames().stream()
        .filter(name -> name.startsWith("spark."))
        .forEach(name -> properties.put(name, all.getProperty(name).strip()));
    return properties;
  }

  /** What spark-submit would give its driver, but for packages that it would first download. */
  List<URL> classPath(Path home) throws IOException {
    Map<String, String> properties = properties();
    List<String> places = new ArrayList<>();
    entries(properties.getOrDefault("spark.driver.extraClassPath", "")).forEach(places::add);
    settingsFolder().ifPresent(folder -> places.add(folder.toString()));
    places.add(home.resolve("jars") + "/*");
    for (String name : List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR", "SPARK_DIST_CLASSPATH")) {
      entries(variable(name).orElse("")).forEach(places::add);
    }
    Arrays.stream(properties.getOrDefault("spark.jars", "").split(","))
        .map(jar -> jar.strip().replaceFirst("^(file|local):(//)?", ""))
        .filter(jar -> new File(jar).isFile())
        .forEach(places::add);
    List<URL> classPath = new ArrayList<>();
    for (File place : places.stream().flatMap(Installation::expanded).toList()) {
      classPath.add(place.toURI().toURL());
    }
    return classPath;
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  private Optional<Path> settingsFolder() {
    return variable("SPARK_CONF_DIR")
        .map(Path::of)
        .or(() -> home().map(home -> home.resolve("conf")));
  }

  private static Stream<String> entries(String path) {
    return Arrays.stream(path.split(File.pathSeparator)).filter(entry -> !entry.isEmpty());
  }

  private static Stream<File> expanded(String entry) {
    return entry.endsWith("*")
        ? children(new File(entry.substring(0, entry.length() - 1)))
            .filter(file -> file.getName().endsWith(".jar"))
        : Stream.of(new File(entry));
  }

  private static Stream<File> children(File folder) {
    return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream).sorted();
  }
}
