package org.stoneley.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingNamesTest {
  @Test
  void onlyTheSettingsThatAnInterfaceKnowsAreRespelt() {
    String message = "`$1.csv` or `mine` exists. Give `force`, or `method = sem or dg`.";
    assertThat(
            SettingNames.spell(
                message,
                (name, value) ->
                    Optional.of(name + "($" + value + ")").filter(_ -> !name.equals("mine"))))
        .isEqualTo("`$1.csv` or `mine` exists. Give force($), or method($sem or dg).");
  }

  @Test
  void aListenerOfWarningsHearsFailuresToo() {
    List<String> heard = new ArrayList<>();
    Listener listener = Listener.ofWarnings(heard::add);
    listener.notice("a");
    listener.warning("b");
    listener.failure("c");
    assertThat(heard).containsExactly("b", "c");
  }
}
