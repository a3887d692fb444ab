package dev.tufa.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up tables that are large enough for a plan's order and its early stops to show. */
final class Library {
  static final int BOOKS = 3_000;

  private Library() {}

  /** Of the books, half are red, one in ten is old, one in 500 is rare, and each has a number. */
  static Tufa in(Path folder) throws IOException {
    var random = new Random(1);
    Files.write(
        folder.resolve("books.csv"),
        lines(
            "id,shelf,text",
            BOOKS,
            id ->
                "%d,%d,%d %s %s book%s"
                    .formatted(
                        id,
                        id % 50,
                        id,
                        random.nextBoolean() ? "red" : "blue",
                        random.nextInt(10) == 0 ? "old" : "new",
                        id % 500 == 499 ? " rare" : "")));
    Files.write(
        folder.resolve("shelves.csv"),
        lines(
            "shelf,room,name",
            50,
            shelf ->
                "%d,%d,shelf %d %s"
                    .formatted(shelf, shelf % 5, shelf, shelf < 5 ? "oak" : "pine")));
    return new Tufa(folder);
  }

  private static List<String> lines(String header, int count, IntFunction<String> line) {
    return Stream.concat(Stream.of(header), IntStream.range(0, count).mapToObj(line)).toList();
  }
}
