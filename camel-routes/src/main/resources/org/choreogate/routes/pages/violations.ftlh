<#import "layout.ftlh" as ui>
<@ui.page title="Violations in ${environment}" refresh=true>
<h1>Live violations</h1>
<p class="soft">What the monitoring proxy found in the traffic, the newest first. This page loads itself again every five seconds.</p>
<#list violations as found>
<article class="card ${found.severity}">
<h3><@ui.badge found.severity/> ${found.rule}</h3>
<p class="message">${found.message}</p>
<p class="soft"><@ui.when found.time/><#if found.service?has_content> · ${found.service}</#if><#if found.conversation?has_content> · conversation <code>${found.conversation}</code></#if><#if found.blame?has_content> · ${found.blame} must act</#if></p>
<div class="wide">${found.diagram?no_esc}</div>
</article>
<#else>
<p>None so far.</p>
</#list>
<@ui.older violations/>
</@ui.page>
