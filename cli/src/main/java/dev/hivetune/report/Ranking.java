package dev.hivetune.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.cost.StatisticsRequest;
import dev.hivetune.optimize.Job;
import dev.hivetune.optimize.Prospect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The jobs of a run, costliest first: those with statistics, and then those that are judged by their shape.
 *
 * @param lists none for a basis that no job has
 */
public record Ranking(List<JobList> lists, StatisticsAdvice statistics) {
    public static final Ranking NONE = new Ranking(List.of(), new StatisticsAdvice());

    /** How many jobs of each basis a reader is shown unless asked. */
    public static final int USUAL_LENGTH = 20;

    /** The costliest of the {@code count} jobs with one basis. */
    public record JobList(Job.Basis basis, int count, List<RankedJob> listed) {
        public String title() {
            String which = listed.size() == count
                    ? Words.count(count, "job")
                    : "The costliest " + Words.number(listed.size()) + " of " + Words.count(count, "job");
            return which + (basis == Job.Basis.STATISTICS ? ", by estimated rows" : ", by shape");
        }

        /** The length of a job's bar, where the costliest has the whole width. */
        public String barOf(RankedJob job) {
            return Words.percent(job.share(), listed.get(0).share());
        }

        public String explanation() {
            return basis == Job.Basis.STATISTICS
                    ? "From statistics: the rows that all of a job's tasks handle in one run."
                    : "Without statistics, tables are taken to be equally big. The figure is a job's share of the work of all "
                            + Words.number(count) + ".";
        }
    }

    /** Those that a ranking lists, which has at most {@code length} of each basis. */
    public static List<Job> costliest(List<Job> jobs, int length) {
        return Arrays.stream(Job.Basis.values())
                .flatMap(basis -> withBasis(basis, jobs).stream()
                        .sorted(Comparator.comparingDouble(Job::cost).reversed())
                        .limit(length))
                .toList();
    }

    /**
     * Lists some of the jobs.
     *
     * @param prospects of the {@link #costliest}, by their files' names; a job without one is left out
     * @param options those with which another command sees a file as this run does
     */
    public static Ranking of(List<Job> jobs, Map<String, Prospect> prospects, List<String> options) {
        List<Job> listed = costliest(jobs, jobs.size()).stream()
                .filter(job -> prospects.containsKey(nameOf(job)))
                .toList();
        List<JobList> lists = new ArrayList<>();
        for (Job.Basis basis : Job.Basis.values()) {
            List<Job> all = withBasis(basis, jobs);
            double total = Math.max(1, all.stream().mapToDouble(Job::cost).sum());
            List<RankedJob> lines = new ArrayList<>();
            for (Job job : withBasis(basis, listed)) {
                Prospect prospect = requireNonNull(prospects.get(nameOf(job)));
                lines.add(RankedJob.of(lines.size() + 1, job, job.cost() / total, prospect, options));
            }
            if (!lines.isEmpty()) {
                lists.add(new JobList(basis, all.size(), List.copyOf(lines)));
            }
        }
        return new Ranking(List.copyOf(lists), statisticsFor(listed));
    }

    public String text() {
        return lists.stream().map(Ranking::text).collect(joining("\n"));
    }

    /** The last lines of a run. {@code notRepeated} are the run's options that the listed commands lack. */
    public String summary(Summary run, List<String> notRepeated) {
        int jobs = lists.stream().mapToInt(JobList::count).sum();
        boolean hasUnread = run.coverage().counts().stream().anyMatch(count -> count.notRead() > 0);
        return (jobs == 0 ? "" : "\n")
                + run.statements()
                + (hasUnread ? "Statements that were not read are not costed; hivetune check lists them.\n" : "")
                + (jobs == 0 ? "No query that reads a table" : Words.count(jobs, "job")) + " in "
                + Words.count(run.files(), "file") + run.failed() + ".\n"
                + (jobs == 0 || notRepeated.isEmpty()
                        ? ""
                        : "Add your " + String.join(" and ", notRepeated)
                                + " to the commands above; values that may be secret are not printed.\n");
    }

    public String json() {
        return Json.of(lists.stream().flatMap(list -> list.listed().stream()).toList());
    }

    private static String text(JobList list) {
        int width = String.valueOf(list.listed().size()).length();
        String indent = " ".repeat(width + 2);
        StringBuilder text = new StringBuilder(list.title() + ". " + list.explanation() + "\n");
        for (RankedJob job : list.listed()) {
            text.append(("\n%" + width + "d. %s:%d: %s, %s\n")
                    .formatted(job.rank(), Cells.printable(job.file()), job.line(), job.cost(), job.queriesOnEngine()));
            text.append(indent + "why:  " + Cells.printable(job.reason()) + "\n");
            text.append(indent + "gain: " + Cells.printable(job.gain()) + "\n");
            if (job.command() != null) {
                text.append(indent + "run:  " + job.command() + "\n");
            }
        }
        return text.toString();
    }

    /** With the tables that have statistics already, since the new file takes the place of theirs. */
    private static StatisticsAdvice statisticsFor(List<Job> jobs) {
        StatisticsAdvice advice = new StatisticsAdvice();
        if (jobs.stream().anyMatch(job -> !job.unmeasured().isEmpty())) {
            advice.add(StatisticsRequest.of(jobs.stream().flatMap(job -> job.tables().stream()), false));
        }
        return advice;
    }

    private static List<Job> withBasis(Job.Basis basis, List<Job> jobs) {
        return jobs.stream().filter(job -> job.basis() == basis).toList();
    }

    private static String nameOf(Job job) {
        return job.document().file().name();
    }
}
