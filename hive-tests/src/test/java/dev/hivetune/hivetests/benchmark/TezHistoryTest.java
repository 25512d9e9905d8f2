package dev.hivetune.hivetests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TezHistoryTest {
    private static final String FINISHED = "{'entity':'dag_9_1_2','events':[{'eventtype':'DAG_FINISHED'}]}";

    /** The first query joins two scans; the second is one scan. */
    private static final String UNFINISHED = String.join(
            "\1",
            """
            {'entity':'dag_9_1_1','otherinfo':{'dagPlan':{'edges':[
              {'inputVertexName':'Map 1','outputVertexName':'Reducer 2'},
              {'inputVertexName':'Map 3','outputVertexName':'Reducer 2'}]}}}""",
            """
            {'entity':'dag_9_1_1','otherinfo':{'vertexNameIdMapping':
              {'Map 1':'vertex_9_1_1_00','Map 3':'vertex_9_1_1_01','Reducer 2':'vertex_9_1_1_02'}}}""",
            task("1_00_000000", 100, 0),
            task("1_00_000001", 300, 0),
            task("1_01_000000", 200, 0),
            task("1_02_000000", 50, 70),
            task("1_02_000001", 40, 90),
            "{'entity':'dag_9_1_1','events':[{'eventtype':'DAG_FINISHED'}]}",
            "{'entity':'dag_9_1_2','otherinfo':{'vertexNameIdMapping':{'Map 1':'vertex_9_1_2_00'}}}",
            task("2_00_000000", 1000, 0),
            "");

    @Test
    void thePathTakesTheSlowestTaskOfEachStageAlongTheSlowestChain() {
        TezHistory history = read(UNFINISHED + FINISHED + "\1\n");
        assertThat(history.isComplete()).isTrue();
        assertThat(history.criticalPathSeconds()).isEqualTo(1.35);
        assertThat(history.allTasksSeconds()).isEqualTo(1.69);
        assertThat(history.busiestReducerRows()).isEqualTo(90);
    }

    @Test
    void aLogThatIsStillBeingWrittenIsIncomplete() {
        assertThat(read(UNFINISHED + FINISHED.substring(0, 30)).isComplete()).isFalse();
    }

    private static String task(String name, int milliseconds, int rows) {
        return """
                {'entity':'attempt_9_1_%s_0','otherinfo':{'timeTaken':%d,'counters':{'counterGroups':[{'counters':[
                  {'counterName':'SHUFFLE_BYTES','counterValue':5000},
                  {'counterName':'REDUCE_INPUT_RECORDS','counterValue':%d}]}]}}}""".formatted(name, milliseconds, rows);
    }

    private static TezHistory read(String log) {
        return new TezHistory(log.replace('\'', '"'));
    }
}
