package dev.tufa.core;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a source's address from a path, and keeps the password in one from showing. */
public final class Addresses {
  private static final String DATABASE = "jdbc:|(postgres(ql)?|mysql|mariadb|mongodb(\\+srv)?)://";
  private static final Pattern OF_DATABASE = Pattern.compile("(?i)" + DATABASE);
  private static final Pattern ANY = Pattern.compile("(?i)jdbc:(\\w+:)?|\\b[a-z][a-z+]{1,15}://");

  private Addresses() {}

  public static boolean isDatabase(String place) {
    return OF_DATABASE.matcher(place).lookingAt();
  }

  public static boolean mentionsDatabase(String text) {
    return OF_DATABASE.matcher(text).find();
  }

  /**
   * The text up to the scheme of the first address in it. Each driver has its own places for a
   * password, so all the rest is hidden.
   */
  public static String hidden(String text) {
    Matcher address = ANY.matcher(text);
    return address.find() ? text.substring(0, address.end()) + "***" : text;
  }
}
