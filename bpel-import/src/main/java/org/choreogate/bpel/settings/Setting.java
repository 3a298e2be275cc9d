package org.choreogate.bpel.settings;

import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.xml.ReadException;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A key of a YAML file with its value. Every scalar stays text, so a process may be called {@code no}.
 *
 * @param position where the key stands
 */
record Setting(String key, Node value, Position position) {
    /** The keys at the top of a file. */
    static List<Setting> read(SourceFile file) throws SettingsException {
        Position start = new Position(file.name(), 1, 1);
        try {
            Node root = new Yaml().compose(new UnicodeReader(new ByteArrayInputStream(file.bytes())));
            return root == null ? List.of() : new Setting(file.fileName(), root, start).entries();
        } catch (ReadException e) {
            throw new SettingsException(e.reason(), start);
        } catch (MarkedYAMLException e) {
            throw new SettingsException("is not YAML: " + e.getProblem(), at(file.name(), e.getProblemMark()));
        } catch (YAMLException e) {
            boolean encoding = e.getCause() instanceof CharacterCodingException;
            throw new SettingsException(
                    encoding ? "is not in UTF-8 or UTF-16" : "is not YAML: " + e.getMessage(), start);
        }
    }

    List<Setting> entries() throws SettingsException {
        if (value.getTag().equals(Tag.NULL)) {
            return List.of();
        }
        if (!(value instanceof MappingNode mapping)) {
            throw new SettingsException(key + " must hold lines of the form \"name: value\"", position);
        }
        Map<String, Setting> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : mapping.getValue()) {
            String name = text(tuple.getKeyNode());
            Position at = at(position.file(), tuple.getKeyNode().getStartMark());
            if (entries.put(name, new Setting(name, tuple.getValueNode(), at)) != null) {
                throw new SettingsException("\"" + name + "\" is given twice", at);
            }
        }
        return List.copyOf(entries.values());
    }

    /** The {@link #entries} by their keys, which must be among the known ones. */
    Map<String, Setting> fields(List<String> known) throws SettingsException {
        Map<String, Setting> fields = new LinkedHashMap<>();
        for (Setting entry : entries()) {
            SettingsException.require("key", entry.key(), known, entry.position());
            fields.put(entry.key(), entry);
        }
        return fields;
    }

    /** The members of a list, each under this key. */
    List<Setting> items() throws SettingsException {
        if (value.getTag().equals(Tag.NULL)) {
            return List.of();
        }
        if (!(value instanceof SequenceNode list)) {
            throw new SettingsException(key + " must be a list, whose entries start with \"- \"", position);
        }
        return list.getValue().stream()
                .map(item -> new Setting(key, item, at(position.file(), item.getStartMark())))
                .toList();
    }

    /** The members of a list, or a single text. */
    List<String> texts() throws SettingsException {
        List<String> texts = new ArrayList<>();
        for (Node member : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
            texts.add(text(member));
        }
        return texts;
    }

    private String text(Node node) throws SettingsException {
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue().strip();
        }
        throw new SettingsException("a name or path is expected in " + key, at(position.file(), node.getStartMark()));
    }

    private static Position at(String file, Mark mark) {
        return new Position(file, mark.getLine() + 1, mark.getColumn() + 1);
    }
}
