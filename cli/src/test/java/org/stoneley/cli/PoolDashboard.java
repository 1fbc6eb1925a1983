package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;

abstract class PoolDashboard {
  private static final String MARKUP = "<b id=bold>rays</b>";

  @TempDir Path folder;

  private static void awaitText(LivePool live, Browser page, String text) {
    live.until(
        "the page to show " + text, () -> page.value("document.body.innerText").contains(text));
  }

  private static void type(Browser page, String table, String field, int value) {
    assertThat(
            page.value(
                "{ const f = document.querySelector('#%s [name=%s]'); f.value = %s; f.form.requestSubmit(); 'sent' }"
                    .formatted(table, field, value)))
        .isEqualTo("sent");
  }

  private static void click(Browser page, String table, String label) {
    assertThat(
            page.value(
                "confirm = () => true; [...document.querySelectorAll('#%s button')].find(b => b.textContent == '%s').click(); 'sent'"
                    .formatted(table, label)))
        .isEqualTo("sent");
  }

  @Test
  void itShowsThePoolAsTextAndItsControlsWork(LivePool live) throws Exception {
    String site = "http://127.0.0.1:" + (live.port + 2);
    String link = site + "/#" + Files.readString(live.directory.resolve("token"));
    assertThat(live.log("server")).contains(link);
    Gate gate = Gate.in(folder);
    try (Browser page = new Browser(live, live.folder.resolve("profile"));
        Pool pool = live.connect(Application.named(MARKUP))) {
      page.open(site);
      awaitText(live, page, "needs the pool's token");
      page.open(link);
      assertThatThrownBy(
              pool.submit(() -> {
                System.out.println("<i id=slanted>printed</i>");
                return Integer.parseInt("<u id=lined>");
              })
                  ::get)
          .hasCauseInstanceOf(NumberFormatException.class);
      Stream.of(MARKUP, "<i id=slanted>printed</i>", "<u id=lined>", "4 nodes")
          .forEach(text -> awaitText(live, page, text));
      assertThat(page.value("document.querySelectorAll('#bold, #slanted, #lined').length"))
          .isEqualTo("0");

      List<Future<Integer>> held =
          IntStream.range(0, 4).mapToObj(i -> pool.submit(gate.task(i))).toList();
      awaitText(live, page, "4 busy");
      type(page, "applications", "priority", 5);
      live.await(
          "the priority", status -> status.applications().getFirst().needs().priority() == 5);
      type(page, "hosts", "processors", 1);
      awaitText(live, page, "draining");
      assertThat(Ran.stoneley("pool", "policy", "a", "--pool", live.directory).done().out())
          .contains("1 of 2", "until");
      gate.open();
      live.await("a node fewer", status -> status.nodes().size() == 3);
      assertThat(held).extracting(Future::get).containsExactly(0, 1, 2, 3);
      assertThat(gate.starts()).hasSize(4);
      click(page, "hosts", "Follow rules");
      type(page, "applications", "nodes", 1);
      live.awaitShares(Map.of(MARKUP, 1));
      assertThat(page.picture()).startsWith((byte) 0x89, 'P', 'N', 'G');

      page.open(page.value("document.querySelector('#applications a').href"));
      live.until(
          "the embedded view",
          () ->
              page.value("location.pathname + document.querySelectorAll('.node').length")
                  .equals("/embed1"));
      assertThat(page.value("document.body.innerText"))
          .contains(MARKUP)
          .doesNotContain("Hosts", "Stop");
      page.open(link);
      awaitText(live, page, "Stop");
      click(page, "applications", "Stop");
      assertThat(pool.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
      awaitText(live, page, "Stopped by the dashboard");
    }
  }
}
