package org.choreogate.bpel.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;

/** A valid process and its WSDL document, with the edits that {@code fixtures.txt} describes. */
final class Fixtures {
    private static final String MORE = "<!--more-->";
    private static final Pattern SHORTHAND = Pattern.compile("\\{([\\w.]+): ([^{}]*)}");
    private static final String OLDER = "http://docs.oasis-open.org/wsbpel/2.0/process/executable' name"
            + " => http://schemas.xmlsoap.org/ws/@/03/business-process/' name"
            + " && operation='start' => portType='s:Port' operation='start' && ";
    private static final Map<String, String> LONG_FORMS = Map.ofEntries(
            Map.entry("if", "<if><condition>%s</condition><empty/></if>"),
            Map.entry("copy", "<assign><copy>%s</copy></assign>"),
            Map.entry("flow", "<flow><links><link name='l'/></links>%s</flow>"),
            Map.entry("source", "<sources><source linkName='%s'/></sources>"),
            Map.entry("target", "<targets><target linkName='%s'/></targets>"),
            Map.entry("toParts", "<toParts><toPart part='%s' fromVariable='n'/></toParts>"),
            Map.entry("fromParts", "<fromParts><fromPart part='%s' toVariable='n'/></fromParts>"),
            Map.entry("catchAll", "<scope><faultHandlers><catchAll>%s</catchAll></faultHandlers><empty/></scope>"),
            Map.entry(
                    "undo",
                    "<scope><faultHandlers><catchAll><compensateScope target='t'/></catchAll></faultHandlers>%s</scope>"),
            Map.entry(
                    "event",
                    "<scope><eventHandlers><onEvent partnerLink='in' operation='tell' %s</onEvent></eventHandlers><empty/></scope>"),
            Map.entry(
                    "forEach",
                    "<forEach counterName='i' parallel='no'><startCounterValue>1</startCounterValue>"
                            + "<finalCounterValue>2</finalCounterValue>%s</forEach>"),
            Map.entry(
                    "start",
                    "<receive partnerLink='in' operation='tell' variable='a' createInstance='yes'>"
                            + "<correlations><correlation set='c' initiate='%s'/></correlations></receive>"),
            Map.entry(
                    "1.1",
                    OLDER.replace("@", "2003") + "<import namespace='urn:s' location='valid.wsdl'"
                            + " importType='http://schemas.xmlsoap.org/wsdl/'/> => <!----> && %s"),
            Map.entry("draft", OLDER.replace("@", "2004") + "%s"));

    private Fixtures() {}

    static String resource(String name) {
        try (InputStream in = Fixtures.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(Path folder, String edits) throws IOException {
        String process = resource("valid.bpel");
        String wsdl = resource("valid.wsdl");
        for (String edit : expanded(edits).split(" && ", -1)) {
            String[] change = edit.split(" => ", 2);
            if (edit.startsWith("wsdl ")) {
                wsdl = wsdl.replace(MORE, edit.substring("wsdl ".length()) + MORE);
            } else if (change.length == 1) {
                process = process.replace(MORE, edit + MORE);
            } else if (process.contains(change[0])) {
                process = replaceFirst(process, change);
            } else {
                wsdl = replaceFirst(wsdl, change);
            }
        }
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("valid.bpel"), process);
        Files.writeString(folder.resolve("valid.wsdl"), wsdl);
    }

    static Deployment read(Path folder) {
        try {
            return Importer.read(List.of(folder));
        } catch (UnusableInputException e) {
            throw new AssertionError(e);
        }
    }

    private static String replaceFirst(String text, String[] change) {
        int at = text.indexOf(change[0]);
        if (at < 0) {
            throw new AssertionError("Neither file has " + change[0]);
        }
        return text.substring(0, at) + change[1] + text.substring(at + change[0].length());
    }

    private static String expanded(String edits) {
        String once = SHORTHAND
                .matcher(edits)
                .replaceAll(found ->
                        Matcher.quoteReplacement(LONG_FORMS.get(found.group(1)).formatted(found.group(2))));
        return once.equals(edits) ? edits : expanded(once);
    }
}
