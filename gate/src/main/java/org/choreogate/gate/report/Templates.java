package org.choreogate.gate.report;

import freemarker.core.HTMLOutputFormat;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;

/** Renders FreeMarker templates from the class path. Every value is escaped for HTML unless a template says otherwise. */
public final class Templates {
    private static final Configuration ENGINE = engine();

    private Templates() {}

    /**
     * @param beside the class in whose package the template lies
     * @param model its records must be public; a template reads their components as properties
     */
    public static String render(Class<?> beside, String name, Map<String, ?> model) {
        StringWriter text = new StringWriter();
        try {
            ENGINE.getTemplate(beside.getPackageName().replace('.', '/') + "/" + name)
                    .process(model, text);
        } catch (IOException | TemplateException e) {
            throw new IllegalStateException("The template " + name + " is broken", e);
        }
        return text.toString();
    }

    private static Configuration engine() {
        Configuration engine = new Configuration(Configuration.VERSION_2_3_35);
        engine.setClassForTemplateLoading(Templates.class, "/");
        engine.setOutputFormat(HTMLOutputFormat.INSTANCE);
        engine.setDefaultEncoding("UTF-8");
        engine.setURLEscapingCharset("UTF-8");
        engine.setLocale(Locale.US);
        engine.setLocalizedLookup(false);
        engine.setNumberFormat("c");
        engine.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
        engine.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        engine.setLogTemplateExceptions(false);
        return engine;
    }
}
