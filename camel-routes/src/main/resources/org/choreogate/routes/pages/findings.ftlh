<#import "layout.ftlh" as ui>

<#macro remarks title items>
<#list items><details><summary>${title}</summary><ul><#items as item><li><code>${item}</code></li></#items></ul></details></#list>
</#macro>

<#macro finding found waivable=false>
<article class="card ${found.severity}">
<h3><@ui.badge found.severity/> ${found.rule}</h3>
<p class="message">${found.message}</p>
<p class="soft"><code>${found.file}:${found.line}</code> · fingerprint <code>${found.fingerprint}</code></p>
<#if found.waiver??><p>Waived by ${found.waiver.owner} until ${found.waiver.expires}: ${found.waiver.reason}</p></#if>
<div class="wide">${found.diagram?no_esc}</div>
<@remarks "Decisions that led there" found.decisions/>
<@remarks "Assumed to go either way" found.assumes/>
<#if waivable && isAdmin && found.severity != "note">
<details><summary>Waive this finding</summary>
<@ui.form "/environments/${environment}/waivers" "card">
<input type="hidden" name="fingerprint" value="${found.fingerprint}"><input type="hidden" name="rule" value="${found.rule}">
<label>Owner<input name="owner" required></label>
<label>Reason<input name="reason" required></label>
<label>Last day<input name="expires" type="date" required></label>
<button class="main">Waive</button>
</@ui.form>
</details>
</#if>
</article>
</#macro>

<#macro all decision>
<#list decision.unfinished as reason><p class="card banner inconclusive">Not finished: ${reason}</p></#list>
<#list decision.findings as found><@finding found true/><#else><p class="soft">None that count against this change.</p></#list>
<#list decision.waived><h2>Waived</h2><#items as found><@finding found/></#items></#list>
<#list decision.inherited><h2>There before, and not counted</h2><#items as found><@finding found/></#items></#list>
</#macro>
