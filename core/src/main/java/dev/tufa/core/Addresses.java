package dev.tufa.core;

import java.nio.file.Path;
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

  /** No shell expands the tilde in a JDBC URL, a properties file or {@code --set store=~/x}. */
  public static Path path(String text) {
    return text.equals("~") || text.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), text.substring(1))
        : Path.of(text);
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
