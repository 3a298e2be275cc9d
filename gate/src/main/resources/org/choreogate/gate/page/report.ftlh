<#macro badge status><span class="badge ${status.tone}">${status.label}</span></#macro>
<#macro finding card>
<section class="card finding ${card.severity}">
<h3><span class="badge">${card.severity}</span> ${card.title}</h3>
<#if card.excuse?has_content><p><strong>Not counted:</strong> ${card.excuse}</p></#if>
<#list card.sentences as sentence><p>${sentence}</p></#list>
${card.diagram?no_esc}
<#list card.remarks as title, remarks><p class="quiet">${title}:</p><ul class="quiet"><#list remarks as remark><li>${remark}</li></#list></ul></#list>
<#if card.severity != "note"><p><strong>Who must act:</strong> ${card.actors}</p></#if>
<p><strong>Suggested fix:</strong> ${card.fix}</p>
<p class="quiet"><#if card.place?has_content><code>${card.place}</code> · </#if>Rule <code>${card.rule}</code> · Reference <code>${card.fingerprint}</code></p>
</section>
</#macro>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>
<#include "report.css" parse=false>
</style>
</head>
<body>
<#list sheets as sheet>
<#assign heading = sheet.heading>
<article>
<p class="quiet">Compatibility report ${sheet.isOwner?then("on", "for")}</p>
<h1>${heading.title}</h1>
<section class="verdict ${heading.status.tone}">
<strong class="label">${heading.status.label}</strong>
<p>${heading.summary}</p>
<#list heading.actions as action><p><strong>${action}</strong></p></#list>
</section>
<#list heading.grades>
<section class="grades">
<#items as grade><div><h3>${grade.title} <@badge grade.status/></h3><p class="quiet">The test: ${grade.promise?uncap_first}</p></div></#items>
</section>
</#list>
<#if sheet.differences??>
<h2>Changes from the old version</h2>
<#list sheet.differences>
<table><#items as difference><tr><td><@badge difference.status/></td><td>${difference.sentence?cap_first}.</td></tr></#items></table>
<#else>
<p>Nothing has changed that ${sheet.isOwner?then("a partner", "you")} can see.</p>
</#list>
</#if>
<#if sheet.isOwner><@findings sheet/></#if>
<#if sheet.parties??>
<h2>Partners</h2>
<p class="quiet">Each partner's report holds only its own exchanges, and can be sent as it is. This page cannot.</p>
<table>
<thead><tr><th>Report</th><th>Verdict</th><#list heading.grades as grade><th>${grade.title}</th></#list><th>Must act on</th></tr></thead>
<#list sheet.parties as party>
<tr><td><a href="${party.file?url}">${party.name}</a></td><td><@badge party.status/></td><#list party.grades as grade><td><@badge grade.status/></td></#list><td>${party.actions}</td></tr>
</#list>
</table>
</#if>
<#list sheet.protocols![]>
<h2>Operations, and the order to keep</h2>
<p class="quiet">Each is shown from the side of the party that is named first. Follow the arrows from the start, and be ready for every message to receive that leaves a state. The exchange may end at a double circle. A message may be sent early, and then waits.</p>
<#items as protocol>
<section class="card">
<h3>${protocol.title}</h3>
<div class="beside">
<table><thead><tr><th>Request</th><th>Operation</th><th>Answer</th></tr></thead>
<#list protocol.rows as row><tr><td>${row.direction}</td><td><code>${row.operation}</code></td><td>${row.answer}</td></tr></#list>
</table>
${protocol.picture?no_esc}
</div>
<#list protocol.steps>
<table><thead><tr><th>In state</th><th>Message</th><th>Next state</th></tr></thead>
<#items as step><tr><#list step as cell><td>${cell}</td></#list></tr></#items>
</table>
</#list>
<#if protocol.remark?has_content><p class="quiet">${protocol.remark}</p></#if>
</section>
</#items>
<#if sheet.hasMoreProtocols!false><p>The other orders are in the partners' reports.</p></#if>
</#list>
<#if !sheet.isOwner><@findings sheet/></#if>
<#if sheet.traffic??>
<h2>Observed traffic</h2>
<#list sheet.traffic as card><@finding card/><#else><p>No violation has been observed.</p></#list>
</#if>
<#if sheet.failures??>
<h2>What was assumed</h2>
<ul>
<li>A message waits, first in, first out for each operation, until it is taken, and reaches the instance that it is meant for.</li>
<li>A partner whose process is not in the deployment sends what is awaited, takes every request, and answers with a reply or a declared fault.</li>
<li>A decision whose data is not tracked can go either way, and a timer can fire before any message.</li>
<li>${sheet.failures?then("Any one call or assignment in a run can fail.", "Networks and engines do not fail.")}</li>
<#if sheet.differences??><li>Partners of the old version do not coordinate with each other outside the deployment.</li></#if>
</ul>
</#if>
<#if sheet.failures?? || sheet.unchecked?has_content>
<h2>What was not checked</h2>
<ul>
<#list sheet.unchecked as gap><li><strong>${gap}</strong></li></#list>
<li>Whatever a run would do after an error, anywhere in the deployment.</li>
<li>The values in messages, correlation values, response times, bindings and security.</li>
</ul>
</#if>
<#list sheet.inputs![]>
<h2>Inputs</h2>
<table><thead><tr><th>Input</th><th>SHA-256</th></tr></thead>
<#items as input><tr><td>${input.name}</td><td class="digest">${input.digest}</td></tr></#items>
</table>
</#list>
</article>
</#list>
<footer>Made by Choreogate ${version}.</footer>
</body>
</html>
<#macro findings sheet>
<h2>Findings</h2>
<#list sheet.cards as card><@finding card/><#else><p>None.</p></#list>
</#macro>
