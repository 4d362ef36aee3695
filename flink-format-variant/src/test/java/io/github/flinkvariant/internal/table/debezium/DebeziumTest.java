package io.github.flinkvariant.internal.table.debezium;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.table.records.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON is written here with ' for ". */
class DebeziumTest {
    private static final String INSERT =
            "{'before':null,'after':{'id':1,'n':'a'},'source':{'db':'d'},'op':'c','ts_ms':5}";
    private static final String UPDATE =
            "{'op':'u','before':{'id':1,'n':'a'},'after':{'id':1,'n':'b'}}";
    private static final String BARE_UPDATE = "{'op':'u','before':null,'after':{'id':1,'n':'c'}}";
    private static final String DELETE =
            "{ 'op' : 'd', 'before' : {'id':1,'n':'b'}, 'after' : null }";

    @Test
    void withoutAKeyEachChangeRetractsItsOldRow() throws IOException {
        String wrapped = "{'schema':null,'payload':" + INSERT.replace("'c'", "'r'") + "}";
        assertThat(
                        read(
                                plain(),
                                INSERT,
                                UPDATE,
                                DELETE,
                                null,
                                "null",
                                "{'schema':null,'payload':null}",
                                "\0\0\0\0\7" + wrapped))
                .containsExactly(
                        "{'id':1,'n':'a'}",
                        "-U {'id':1,'n':'a'}",
                        "+U {'id':1,'n':'b'}",
                        "-D {'id':1,'n':'b'}",
                        "{'id':1,'n':'a'}");
    }

    @Test
    void withAKeyChangesAreUpserts() throws IOException {
        TestTable keyed =
                new TestTable(
                        DebeziumFormat.TYPE, "id INT NOT NULL, n STRING NOT NULL", List.of("id"));
        String newKey = "{'op':'u','before':{'id':1},'after':{'id':2,'n':'c'}}";
        assertThat(read(keyed, INSERT, UPDATE, BARE_UPDATE, newKey, "{'op':'d','before':{'id':2}}"))
                .containsExactly("1 a", "+U 1 b", "+U 1 c", "-D 1", "+U 2 c", "-D 2");
    }

    @Test
    void whatWouldLeaveTheTableWrongIsNeverSkipped() throws IOException {
        TestTable lenient = plain("ignore-parse-errors=true");
        assertThatThrownBy(() -> read(lenient, BARE_UPDATE))
                .hasMessageContainingAll("PRIMARY KEY", "REPLICA IDENTITY FULL");
        assertThatThrownBy(() -> read(lenient, "{'op':'d'}"))
                .hasMessageContaining("A delete has no 'before'");
        assertThatThrownBy(() -> read(lenient, "{'op':'t'}"))
                .hasMessageContainingAll("truncated", "'debezium-variant-json.ignore-truncates'");
        assertThat(read(plain("ignore-truncates=true"), "{'op':'t'}", INSERT)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            {'id':1} | not a Debezium envelope
            {'op':'m'} | is not one of
            {'op':'c'} | has no 'after'
            {'op':'c','after':'{}'} | not an object
            {'op':'c','after':{} | ends before
            {'op':'c','after':{},} | Invalid JSON
            {'op':'c','source':{,},'after':{}} | Invalid JSON
            {'op':'c','after':{},'ts_ms':05} | Invalid JSON
            {'op':'c','after':{},'ts_ms':5x} | Invalid JSON
            {'op':'c','after':{}} x | Invalid JSON
            {'op':'c','op':'d','after':{}} | repeats a key
            """)
    void aBadEnvelopeNamesItsCause(String message, String cause) throws IOException {
        assertThatThrownBy(() -> read(plain(), message))
                .hasMessageContainingAll("Bad Debezium record", cause);
        assertThat(read(plain("error-column=e"), message, INSERT))
                .containsExactly("bad: " + message.replace('\'', '"'), "{'id':1,'n':'a'}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'} | 'z8c=' | -123.45
            'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'-2'} | 'AQ==' | 100
            'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'} | 1.25 | 1.25
            'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'39'} | 'AQ==' | '0.000000000000000000000000000000000000001'
            'name':'io.debezium.data.VariableScaleDecimal' | {'scale':1,'value':'Dw=='} | 1.5
            'name':'io.debezium.time.Date' | 19782 | '2024-02-29'
            'name':'io.debezium.time.Date' | null | null
            'name':'io.debezium.time.Time' | 1500 | '00:00:01.5'
            'name':'io.debezium.time.MicroTime' | -3020399000000 | '-838:59:59'
            'name':'io.debezium.time.NanoTime' | 1 | '00:00:00.000000001'
            'name':'io.debezium.time.Timestamp' | -1 | '1969-12-31 23:59:59.999'
            'name':'io.debezium.time.MicroTimestamp' | 1 | '1970-01-01 00:00:00.000001'
            'name':'io.debezium.time.NanoTimestamp' | 1 | '1970-01-01 00:00:00.000000001'
            'name':'io.debezium.time.ZonedTimestamp' | '2024-02-29T13:00:00+01:00' | '2024-02-29 12:00:00+00:00'
            'name':'io.debezium.time.ZonedTimestamp' | 'infinity' | 'infinity'
            'name':'io.debezium.time.IsoDate' | '2024-02-29Z' | '2024-02-29'
            'type':'array','items':{'name':'io.debezium.time.Date'} | [0,null] | ['1970-01-01',null]
            'type':'map','values':{'name':'io.debezium.time.Date'} | {'k':1} | {'k':'1970-01-02'}
            """)
    void aSchemaGivesValuesTheirTypes(String type, String value, String json) throws IOException {
        String schema =
                "'schema':{'fields':[{'field':'after','type':'struct','fields':[{'field':'x',"
                        + type
                        + "}]}]}";
        String payload = "'payload':{'op':'c','after':{'x':" + value + "}}";
        String row = "{'x':" + json + "}";
        assertThat(
                        read(
                                plain(),
                                "{" + schema + "," + payload + "}",
                                "{" + payload + "," + schema + "}",
                                "{" + payload + "}"))
                .startsWith(row, row)
                .last()
                .asString()
                .hasSameSizeAs("{'x':" + value + "}");
    }

    @Test
    void aSourceLikeTheLastIsStillChecked() throws IOException {
        String event = "{'op':'c','after':{},'source':{'pos':%s}}";
        assertThat(
                        read(
                                plain("error-column=e"),
                                event.formatted("7"),
                                event.formatted("1234"),
                                event.formatted("07")))
                .containsExactly("{}", "{}", "bad: " + event.formatted("07").replace('\'', '"'));
    }

    @Test
    void aColumnFindsItsKeyWhereverThatMoves() throws IOException {
        TestTable table = new TestTable(DebeziumFormat.TYPE, "b INT, d INT", List.of());
        String[] events =
                Stream.of(
                                "{'a':{'c':0},'b':1,'d':2}",
                                "{'b':3,'c':{'a':0},'d':4}",
                                "{'a':{'b':0,'d':0},'c':0}",
                                "{'c':{'a':0,'b':0},'d':5}",
                                "{'b':6,'d':7}")
                        .map(row -> "{'op':'c','after':" + row + "}")
                        .toArray(String[]::new);
        assertThat(read(table, events)).containsExactly("1 2", "3 4", "", "5", "6 7");
    }

    @Test
    void aFileIsRestoredAtAnyRowAlsoInsideAnUpdate(@TempDir Path directory) throws IOException {
        String text =
                String.join("\n", INSERT, UPDATE, "null", "{'op':", UPDATE, "{'id':1}", DELETE)
                        .replace('\'', '"');
        Path file = Files.writeString(directory.resolve("changes.json"), text);
        plain("error-column=e").assertRestoresAtAnyRow(file, 8);
        plain("ignore-parse-errors=true").assertRestoresAtAnyRow(file, 6);
    }

    private static TestTable plain(String... options) {
        return TestTable.of(DebeziumFormat.TYPE, options);
    }

    private static List<String> read(TestTable table, String... messages) throws IOException {
        return table.readMessages(
                Stream.of(messages)
                        .map(text -> text == null ? null : text.replace('\'', '"'))
                        .toArray(String[]::new));
    }
}
