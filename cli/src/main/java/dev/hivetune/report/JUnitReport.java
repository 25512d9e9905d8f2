package dev.hivetune.report;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of {@code test} in the XML that CI servers read. */
public final class JUnitReport {
    private JUnitReport() {}

    public static String of(List<TestResult> results) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "hivetune");
            xml.writeAttribute("tests", String.valueOf(results.size()));
            xml.writeAttribute("failures", String.valueOf(TestReport.count(results, TestResult.Failed.class)));
            xml.writeAttribute("errors", String.valueOf(TestReport.count(results, TestResult.Broken.class)));
            for (TestResult result : results) {
                write(result, xml);
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static void write(TestResult result, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "hivetune");
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute(
                "time", BigDecimal.valueOf(result.time().toMillis(), 3).toPlainString());
        boolean isBroken = result.outcome() instanceof TestResult.Broken;
        if (isBroken || result.outcome() instanceof TestResult.Failed) {
            String report = legal(TestReport.of(result));
            xml.writeStartElement(isBroken ? "error" : "failure");
            xml.writeAttribute("message", report.lines().findFirst().orElseThrow());
            xml.writeCharacters(report);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** XML has no way to write these. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n]]", "?");
    }
}
