package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.bulletin.Times;

/** Files as Windows and spreadsheets save them. {@link TableTest} has the forms of tables. */
class SavedFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2014-01-31T15:47:15.99Z",
        "2014/01/31 15:47:15.99",
        "31.01.2014 15:47:15,99",
        "31-Jan-2014 15:47:15.99",
        "31 January 2014 15:47:15.99 UTC",
        "Jan 31, 2014 3:47:15.99 PM",
        "2014-01-31T21:17:15.99+05:30",
        "1391183235,99"
      })
  void everySpellingGivesOneInstant(String text) {
    assertThat(Times.parse(text)).contains(Instant.parse("2014-01-31T15:47:15.99Z"));
  }

  @ParameterizedTest
  @CsvSource({
    "01/02/2014 15:47:15, either way round",
    "2014-01-31 15:47, no seconds",
    "41670.6578, a spreadsheet's days",
    "31-Okt-2014 15:47:15, year first"
  })
  void aDoubtfulTimeHasItsDoubtNamed(String text, String doubt) {
    assertThat(Times.parse(text)).isEmpty();
    assertThat(Times.cure(text)).contains(doubt);
  }
}
