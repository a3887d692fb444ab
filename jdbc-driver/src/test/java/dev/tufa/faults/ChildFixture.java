package dev.tufa.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A table of made-up notes, an LLM that knows which are complaints, and processes to ask it. */
@Tag("slow")
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ChildFixture {
  static final int NOTES = 6_000;
  static final String COMPLAINTS = "SELECT id FROM notes WHERE body MEANS 'is a complaint'";

  @TempDir Path home;
  TallyingLlm llm;
  private final List<String> notes = new ArrayList<>();
  private final List<Child> children = new ArrayList<>();

  @BeforeEach
  void writeNotes() throws IOException {
    var random = new Random(1);
    for (int id = 0; id < NOTES; id++) {
      String words = random.ints(6, 0, 300).mapToObj(word -> "w" + word).collect(joining(" "));
      notes.add("note %d %s %s".formatted(id, random.nextInt(4) == 0 ? "broken" : "fine", words));
    }
    Files.writeString(
        Files.createDirectory(home.resolve("data")).resolve("notes.csv"),
        IntStream.range(0, NOTES)
            .mapToObj(id -> id + "," + notes.get(id))
            .collect(joining("\n", "id,body\n", "\n")));
    llm = new TallyingLlm(ChildFixture::isComplaint);
  }

  @AfterEach
  void stop() {
    children.forEach(Child::kill);
    llm.close();
  }

  /** A word tells, but for a few texts that nothing could teach. */
  private static boolean isComplaint(String text) {
    return text.contains("broken") != (text.hashCode() % 600 == 0);
  }

  List<Long> complaintsBelow(int id) {
    return IntStream.range(0, id)
        .filter(i -> isComplaint(notes.get(i)))
        .asLongStream()
        .boxed()
        .toList();
  }

  Child child(String name, String... settings) throws IOException {
    var child = new Child(name, home, llm, settings);
    children.add(child);
    return child;
  }
}
