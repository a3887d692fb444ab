package dev.tufa.planner.rewrite;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the rewrites of one plan may do, and have tried. */
public final class Attempts {
  private final boolean binding;
  private final Set<String> sharedQuestions;
  private final Set<List<Object>> tried = new HashSet<>();

  /**
   * Nothing has been tried yet.
   *
   * @param binding whether the plan is being run, and not merely priced. Only then may a rewrite
   *     take a whole audit, and ask whatever the planning's effort.
   * @param sharedQuestions as {@link Lifter#sharedQuestions} gives; the caller may add to them
   */
  public Attempts(boolean binding, Set<String> sharedQuestions) {
    this.binding = binding;
    this.sharedQuestions = sharedQuestions;
  }

  public boolean binding() {
    return binding;
  }

  public boolean isShared(String instruction) {
    return sharedQuestions.contains(instruction);
  }

  /**
   * True once for each key. A rule meets a call again whenever another rule has changed its node.
   */
  public boolean isFirst(Object... key) {
    return tried.add(List.of(key));
  }
}
