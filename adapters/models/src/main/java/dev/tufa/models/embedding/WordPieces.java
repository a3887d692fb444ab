package dev.tufa.models.embedding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * BERT's tokenizer: it cuts words into the longest pieces that its vocabulary has. The native one
 * builds strings and offsets for each token, and is many times slower.
 *
 * <p>A piece is known by a 64-bit hash of its characters, so no substring is ever made.
 */
public final class WordPieces {
  private static final String CONTINUES = "##";
  private static final int LONGEST_WORD = 100;
  private static final int SLOT_BITS = 17;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final long OPENING = 1;
  private static final long CONTINUING = 2;
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{Mn}\\p{C}\\uFFFD&&[^\\t\\n\\r\\p{Cn}]]");
  private static final Pattern ALONE = Pattern.compile("[\\p{P}\\p{IsIdeographic}]");
  private static final Pattern SPACE = Pattern.compile("\\p{Z}");

  private final List<String> pieces;
  private final long[] hashes = new long[1 << SLOT_BITS];
  private final int[] ids = new int[1 << SLOT_BITS];
  private final int unknown;

  /** The pieces are in the order of their ids. */
  public WordPieces(List<String> pieces) {
    this.pieces = pieces;
    this.unknown = pieces.indexOf("[UNK]");
    for (int id = 0; id < pieces.size(); id++) {
      String piece = pieces.get(id);
      boolean continues = piece.startsWith(CONTINUES);
      long hash = continues ? CONTINUING : OPENING;
      for (int i = continues ? CONTINUES.length() : 0; i < piece.length(); i++) {
        hash = extend(hash, piece.charAt(i));
      }
      int slot = slot(hash);
      hashes[slot] = hash;
      ids[slot] = id;
    }
  }

  /** Reads the vocabulary of a tokenizer.json. */
  static WordPieces read(Path file) throws IOException {
    JsonNode vocabulary = new JsonMapper().readTree(file.toFile()).at("/model/vocab");
    String[] pieces = new String[vocabulary.size()];
    vocabulary.forEachEntry((piece, id) -> pieces[id.asInt()] = piece);
    return new WordPieces(List.of(pieces));
  }

  List<String> pieces() {
    return pieces;
  }

  /** The ids of the text's pieces, without the marks for its start and end. */
  public int[] encode(String text) {
    String plain = plain(text);
    int[] found = new int[plain.length()];
    int count = 0;
    for (int start = 0, end; start < plain.length(); start = end) {
      end = start + 1;
      if (plain.charAt(start) > ' ') {
        while (end < plain.length() && joins(plain.charAt(start)) && joins(plain.charAt(end))) {
          end++;
        }
        count = cut(plain, start, end, found, count);
      }
    }
    return Arrays.copyOf(found, count);
  }

  /** In lower case and without accents, and with spaces around any mark that is not ASCII. */
  private static String plain(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (CharMatcher.ascii().matchesAllOf(lower)) {
      return lower;
    }
    String bare = UNSEEN.matcher(Normalizer.normalize(lower, Normalizer.Form.NFD)).replaceAll("");
    return ALONE.matcher(SPACE.matcher(bare).replaceAll(" ")).replaceAll(" $0 ");
  }

  private static boolean joins(char character) {
    return (character >= 'a' && character <= 'z')
        || (character >= '0' && character <= '9')
        || character > 0x7F;
  }

  /** Adds one word's pieces after so many, and returns the new count. */
  private int cut(String text, int start, int end, int[] found, int before) {
    int count = before;
    for (int from = start, to; from < end; from = to) {
      to = from;
      long hash = from == start ? OPENING : CONTINUING;
      for (int i = from; i < end && end - start <= LONGEST_WORD; i++) {
        hash = extend(hash, text.charAt(i));
        int slot = slot(hash);
        if (hashes[slot] == hash) {
          found[count] = ids[slot];
          to = i + 1;
        }
      }
      if (to == from) {
        found[before] = unknown;
        return before + 1;
      }
      count++;
    }
    return count;
  }

  /** The slot that holds the hash, or else the empty one where it would go. */
  private int slot(long hash) {
    int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS));
    while (hashes[slot] != 0 && hashes[slot] != hash) {
      slot = (slot + 1) % hashes.length;
    }
    return slot;
  }

  private static long extend(long hash, char character) {
    return (Long.rotateLeft(hash, 23) ^ character) * MULTIPLIER;
  }
}
