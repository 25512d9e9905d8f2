package dev.hivetune.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reader sees. */
class PageInBrowserTest {
    private static final String MARKUP = "</code></title></style><img><script>alert(2)</script>&amp;";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Path script;
    private static Path hundreds;
    private static Path tuned;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.start(folder.resolve("profile"));
        Files.writeString(folder.resolve("a <b> & \"c\".hql"), """
                select site, count(distinct visitor) visitors, -- %s
                       count(distinct ip) addresses
                from web.visits where day like '2026-03-%%' and page <> '%s' group by site;
                select '%s' from a left join b on a.id = b.id where b.x = '<i>';
                """.formatted(MARKUP, "<script>", "<img>"));
        String statistics =
                Path.of("../examples/statistics.json").toAbsolutePath().toString();
        Invocation run = Invocation.of(
                folder, "optimize", "a <b> & \"c\".hql", "--stats", statistics, "--report", "script.html");
        assertThat(run.exitCode()).as(run.err()).isZero();
        script = folder.resolve("script.html");
        hundreds = Files.writeString(
                folder.resolve("hundreds.html"), Samples.folder().render());
        tuned = Files.writeString(folder.resolve("tuned.html"), Samples.tuning().render());
    }

    @AfterAll
    static void stop() throws InterruptedException {
        if (browser != null) {
            browser.stop();
        }
    }

    @Test
    void theUsersTextStaysText() {
        browser.open(script, 1280);

        assertThat(browser.evaluate("document.querySelectorAll('script, img, i').length"))
                .isEqualTo("0");
        assertThat(browser.evaluate("document.title")).startsWith("a <b> & \"c\".hql");
        assertThat(browser.visible("h1")).containsExactly("a <b> & \"c\".hql");
        assertThat(browser.visible(".before code"))
                .contains("select site, count(distinct visitor) visitors, -- " + MARKUP);
        assertThat(browser.visible(".remarks b")).anyMatch(message -> message.startsWith("b.x = '<i>'"));
    }

    @Test
    void thePageLoadsNothingAndItsPolicyLetsNoScriptRun() {
        browser.open(script, 1280);

        assertThat(browser.events("Network.requestWillBeSent")).hasSize(1);
        assertThat(browser.events("Log.entryAdded")).isEmpty();
        browser.evaluate(
                "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))");
        assertThat(browser.evaluate("window.ran")).isEqualTo("undefined");
    }

    @Test
    void theGainIsAtTheTopAndTheChartIsToScale() {
        browser.open(script, 1280);

        assertThat(browser.visible(".tile").get(0)).contains("busiest tasks", "estimated", "× fewer");
        assertThat(edge(".tiles", "bottom")).isLessThan(300);
        assertThat(browser.visible(".evidence")).singleElement().asString().startsWith("no difference found on");
        assertThat(edge(".plan .lopsided rect", "right")).isGreaterThan(edge(".plan svg", "right") - 10);
        assertThat(edge(".plan + .plan li:last-child rect", "right"))
                .isLessThan(edge(".plan svg", "left") + edge(".plan svg", "width") / 2);
    }

    @Test
    void theSidesOfADiffStandTogetherUnlessTheScreenIsNarrow() {
        browser.open(script, 1280);
        assertThat(edge(".changed .after", "top")).isEqualTo(edge(".changed .before", "top"));
        assertThat(edge(".changed .after", "left")).isEqualTo(edge(".changed .before", "right"));

        browser.open(script, 360);
        assertThat(edge(".changed .after", "top")).isEqualTo(edge(".changed .before", "bottom"));
    }

    @Test
    void nothingIsWiderThanTheScreen() {
        for (Path page : List.of(script, hundreds, tuned)) {
            for (int width : List.of(360, 760, 1020)) {
                browser.open(page, width);
                browser.evaluate("document.querySelector('details')?.setAttribute('open', '')");

                assertThat(
                                browser.evaluate(
                                        "[...document.querySelectorAll('html, .card, .tile')].filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.className)"))
                        .as("%s at %d", page.getFileName(), width)
                        .isEmpty();
                assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                        .isEqualTo("true");
            }
        }
    }

    @Test
    void darkIsForScreensOnly() {
        browser.open(script, 1280);
        assertThat(brightness("backgroundColor") - brightness("color")).isGreaterThan(180);

        browser.emulate("screen", "dark");
        assertThat(brightness("color") - brightness("backgroundColor")).isGreaterThan(180);

        browser.emulate("print", "dark");
        assertThat(brightness("backgroundColor") - brightness("color")).isGreaterThan(180);
    }

    @Test
    void hundredsOfFilesAreRankedAndOpenOneByOne() {
        browser.open(hundreds, 1280);

        assertThat(browser.visible(".file .name")).hasSize(300).startsWith("estimated-99.hql", "estimated-98.hql");
        assertThat(browser.visible(".file .name").subList(100, 200)).allMatch(name -> name.startsWith("assumed"));
        assertThat(edge(".file:nth-child(10)", "bottom")).isLessThan(900);
        assertThat(browser.visible(".diff")).isEmpty();

        browser.click(".file summary");
        assertThat(browser.visible(".diff")).hasSize(1);

        browser.click("#only-unpruned-scan");
        assertThat(browser.visible(".file .name")).hasSize(100).allMatch(name -> name.startsWith("suggested"));
    }

    @Test
    void theChangesOfOneScriptAreListedByGain() throws IOException {
        browser.open(
                Files.writeString(
                        folder.resolve("three.html"), Samples.threeChanges().render()),
                1280);

        assertThat(browser.visible(".index a")).containsExactly("Line 3", "Line 1", "Line 2");
        browser.click(".index a");
        assertThat(browser.visible(":target h3")).singleElement().asString().startsWith("Line 3");
    }

    @Test
    void printShowsWhatIsFolded() {
        browser.open(hundreds, 720);
        browser.emulate("print", "light");

        assertThat(browser.visible(".diff")).hasSize(200);
        assertThat(browser.visible(".quiet li")).hasSize(100);
    }

    @Test
    void measurementsAreShownAsSuch() {
        browser.open(tuned, 1280);

        assertThat(browser.visible(".tile").get(0)).contains("measured", "7.5 s", "on Hive 4.0.1");
        assertThat(browser.visible(".tile").get(1)).contains("measured", "4× faster", "10 s → 2.5 s");
        assertThat(browser.visible(".forms .time b")).containsExactly("10 s", "2.5 s", "1 s", "not timed");
        assertThat(browser.visible(".forms .different"))
                .singleElement()
                .asString()
                .contains("gave other rows");
        assertThat(browser.visible(".left-alone li")).singleElement().asString().contains("cannot be redirected");
    }

    private static double edge(String selector, String side) {
        return Double.parseDouble(
                browser.evaluate("document.querySelector('%s').getBoundingClientRect().%s".formatted(selector, side)));
    }

    /** Of the green in one of the body's colours. */
    private static int brightness(String property) {
        return Integer.parseInt(
                browser.evaluate("getComputedStyle(document.body).%s.match(/\\d+/g)[1]".formatted(property)));
    }
}
