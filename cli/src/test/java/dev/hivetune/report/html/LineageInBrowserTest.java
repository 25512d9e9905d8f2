package dev.hivetune.report.html;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lineage graph of a warehouse of a thousand tables, as a reader uses it. */
class LineageInBrowserTest {
    private static final String MARKUP = "\"></section></script><img src=x>&amp";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Path page;

    /** ods.events feeds 500 tables, and each of those feeds one more. */
    @BeforeAll
    static void start() throws IOException {
        browser = Browser.start(folder.resolve("profile"));
        Path jobs = Files.createDirectory(folder.resolve("jobs"));
        Files.writeString(
                jobs.resolve("layers.hql"),
                IntStream.range(0, 500).mapToObj(i -> """
                                insert into dw.fact_%1$03d select x from ods.events;
                                insert into ads.report_%1$03d select x from dw.fact_%1$03d;
                                """.formatted(i)).collect(joining()));
        Files.writeString(jobs.resolve("other.hql"), """
                insert into dw.fact_007 select x from ads.report_007;
                insert into `%s` select a.x from dw.fact_008 a left join dw.fact_009 b on a.x = b.x where b.y = 1;
                """.formatted(MARKUP));
        Invocation run =
                Invocation.of(folder, "check", "jobs", "--only", "cancelled-outer-join", "--report", "page.html");
        assertThat(run.exitCode()).as(run.err()).isEqualTo(ExitCode.FOUND);
        page = folder.resolve("page.html");
    }

    @AfterAll
    static void stop() throws InterruptedException {
        if (browser != null) {
            browser.stop();
        }
    }

    @BeforeEach
    void open() {
        browser.open(page, 1280);
    }

    @Test
    void loadsNothingAndRunsNoOtherScript() {
        assertThat(browser.events("Network.requestWillBeSent")).hasSize(1);
        assertThat(browser.events("Log.entryAdded")).isEmpty();
        browser.evaluate(
                "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))");
        assertThat(browser.evaluate("window.ran")).isEqualTo("undefined");
    }

    @Test
    void opensOnTheBusiestTableAndDrawsAFewOfItsNeighboursAtATime() {
        assertThat(browser.visible(".matches")).containsExactly("The first 200 of 1,002 tables");
        assertThat(drawn(".chosen")).containsExactly("ods.events");
        assertThat(drawn(".outputs")).hasSize(12).contains("dw.fact_000", "dw.fact_011");

        press("Show more of the other 488 tables");

        assertThat(drawn(".outputs")).contains("dw.fact_035").doesNotContain("dw.fact_036");
        assertThat(browser.evaluate("""
                [...document.querySelectorAll('.canvas rect')].map(box => box.getBoundingClientRect())
                  .some((a, i, all) => all.slice(0, i).some(b =>
                    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))""")).as("boxes overlap").isEqualTo("false");
    }

    @Test
    void aTableIsFoundFollowedAndLeftAgain() {
        search("REPORT 432");
        assertThat(browser.visible(".tables li")).containsExactly("ads.report_432");
        assertThat(drawn(".inputs")).containsExactly("dw.fact_432", "ods.events");
        assertThat(browser.visible(".neighbours li").get(1)).contains("dw.fact_432", "jobs/layers.hql:866");

        press("dw.fact_432");
        assertThat(drawn(".chosen")).containsExactly("dw.fact_432");
        assertThat(drawn(".outputs")).containsExactly("ads.report_432");

        browser.click(".back");
        assertThat(drawn(".chosen")).containsExactly("ads.report_432");
    }

    @Test
    void aBranchFoldsAndUnfoldsEvenInACycle() {
        search("fact_007");
        assertThat(drawn(".outputs")).containsExactly("ads.report_007", "dw.fact_007");

        press("Show what is fed by dw.fact_007");
        assertThat(drawn(".outputs")).containsExactly("ads.report_007", "dw.fact_007", "ads.report_007");

        press("Hide what is fed by ads.report_007");
        assertThat(drawn(".outputs")).containsExactly("ads.report_007");
    }

    @Test
    void theMenuKeepsTheTablesOfOneKind() {
        assertThat(tablesThatAre("cyclic")).containsExactly("ads.report_007", "dw.fact_007");
        assertThat(tablesThatAre("contested")).containsExactly("dw.fact_007");
        assertThat(tablesThatAre("unread")).contains("ads.report_006").doesNotContain("ads.report_007");
    }

    @Test
    void aNameStaysTextAndAPlaceLeadsToItsFile() {
        search("img");

        assertThat(drawn(".chosen")).containsExactly("default." + MARKUP);
        assertThat(browser.evaluate("document.images.length")).isEqualTo("0");
        browser.click(".neighbours a");
        assertThat(browser.evaluate("document.querySelector(':target').closest('.file').innerText"))
                .contains("jobs/other.hql");
    }

    @Test
    void fitsANarrowScreen() {
        browser.open(page, 360);

        assertThat(browser.visible(".canvas")).hasSize(1);
        assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo("true");
    }

    private static void search(String words) {
        browser.evaluate("""
                (box => {
                  box.value = %s;
                  box.dispatchEvent(new Event('input'));
                  box.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}));
                })(document.querySelector('.finder input'))""".formatted(new Gson().toJson(words)));
    }

    private static List<String> tablesThatAre(String kind) {
        browser.evaluate(
                "Object.assign(document.querySelector('.finder select'), {value: '%s'}).dispatchEvent(new Event('change'))"
                        .formatted(kind));
        return browser.visible(".tables li");
    }

    private static void press(String title) {
        browser.evaluate("""
                [...document.querySelectorAll('.canvas title')].find(title => title.textContent === %s)
                  .parentNode.dispatchEvent(new MouseEvent('click'))""".formatted(new Gson().toJson(title)));
    }

    private static List<String> drawn(String selector) {
        return browser.evaluate(
                        "[...document.querySelectorAll('.canvas %s title')].map(title => title.textContent).join('\\n')"
                                .formatted(selector))
                .lines()
                .toList();
    }
}
