package dev.tufa.planner;

import java.util.Map;

/**
 * What statements have changed on a connection.
 *
 * @param schema the one whose tables need no qualifier
 * @param assignments the settings that SET gave another value than the connection started with
 */
public record SessionState(String schema, Map<String, String> assignments) {}
