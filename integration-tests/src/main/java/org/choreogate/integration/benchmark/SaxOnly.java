package org.choreogate.integration.benchmark;

import java.io.File;
import java.io.IOException;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The least that any checker on the JVM must do: start, and parse the files. */
public final class SaxOnly {
    private SaxOnly() {}

    public static void main(String[] files) throws IOException, ParserConfigurationException, SAXException {
        SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
        SAXParser parser = factory.newSAXParser();
        for (String file : files) {
            parser.parse(new File(file), new DefaultHandler());
        }
    }
}
