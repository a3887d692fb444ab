package dev.tufa.models.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordingTest {
  @Test
  void aNameIsSharedOnlyIfMostOfItIs() {
    String lines = "The parcels from Leeds are late.\nA late parcel from the depot.\nHello, Vegas.";
    assertThat(Wording.isShared("Very late parcel", lines)).isTrue();
    assertThat(Wording.isShared("Greetings from the customer", lines)).isFalse();
    assertThat(Wording.isShared("depot", lines)).isFalse();
    assertThat(Wording.isShared("gas", lines + "\nGas stove")).isFalse();
    assertThat(Wording.isShared("?", lines)).isFalse();
  }

  @Test
  void findsTheSentenceBehindADraftWithoutItsNote() {
    String lines = "- The box was scuffed.\n(3 times) The valve leaks. I woke up cold.";
    assertThat(Wording.closestSentence("the valve is cheap", lines)).isEqualTo("The valve leaks.");
    assertThat(Wording.closestSentence("...", lines)).isEqualTo("The box was scuffed.");
    assertThat(Wording.closestSentence("anything", " \n")).isEmpty();
  }
}
