package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.MultiMap;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** One end of an HTTP/1.1 connection, which shows exactly what passes and hides no reconnection. */
final class Wire implements Closeable {
    @SuppressWarnings("ArrayRecordComponent")
    record Message(String start, MultiMap headers, byte[] body) {
        int status() {
            return Integer.parseInt(start.split(" ", -1)[1]);
        }

        String text() {
            return new String(body, UTF_8);
        }
    }

    private final Socket socket;
    private final DataInputStream in;

    Wire(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static Wire to(URI address) throws IOException {
        return new Wire(new Socket(address.getHost(), address.getPort()));
    }

    Message post(String path, String body, String... headers) throws IOException {
        return post(path, body.getBytes(UTF_8), headers);
    }

    Message post(String path, byte[] body, String... headers) throws IOException {
        write("POST " + path + " HTTP/1.1\r\nHost: proxy.example", body, headers);
        return read();
    }

    Message get(String path, String... headers) throws IOException {
        writeHead("GET " + path + " HTTP/1.1\r\nHost: proxy.example", headers);
        return read();
    }

    /** In chunks if a header says so. */
    void write(String start, byte[] body, String... headers) throws IOException {
        if (!String.join("\n", headers).contains("Transfer-Encoding: chunked")) {
            writeHead(start + "\r\nContent-Length: " + body.length, headers);
            write(body);
            return;
        }
        writeHead(start, headers);
        for (int offset = 0, size = 7; offset < body.length; offset += size, size = Math.min(3 * size, 50_000)) {
            size = Math.min(size, body.length - offset);
            write((Integer.toHexString(size) + "\r\n").getBytes(ISO_8859_1));
            socket.getOutputStream().write(body, offset, size);
            write("\r\n".getBytes(ISO_8859_1));
        }
        write("0\r\n\r\n".getBytes(ISO_8859_1));
    }

    void writeHead(String start, String... headers) throws IOException {
        String lines = headers.length == 0 ? start : start + "\r\n" + String.join("\r\n", headers);
        write((lines + "\r\n\r\n").getBytes(ISO_8859_1));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    Message read() throws IOException {
        Message head = readHead();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        if (head.headers().contains("Transfer-Encoding")) {
            for (int size = Integer.parseInt(line(), 16); size > 0; size = Integer.parseInt(line(), 16)) {
                body.write(bytes(size));
                line();
            }
            line();
        } else if (head.headers().contains("Content-Length")) {
            body.write(bytes(Integer.parseInt(head.headers().get("Content-Length"))));
        }
        return new Message(head.start(), head.headers(), body.toByteArray());
    }

    Message readHead() throws IOException {
        String start = line();
        MultiMap headers = MultiMap.caseInsensitiveMultiMap();
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] parts = line.split(": ?", 2);
            headers.add(parts[0], parts[1]);
        }
        return new Message(start, headers, new byte[0]);
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.readUnsignedByte(); next != '\n'; next = in.readUnsignedByte()) {
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
