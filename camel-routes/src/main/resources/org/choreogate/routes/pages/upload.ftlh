<#import "layout.ftlh" as ui>
<@ui.page "Upload">
<h1>Upload a deployment</h1>
<@ui.form "/upload" "card" true>
<label>Environment<small>A new name makes a new environment.</small><input name="environment" value="${chosen}" list="environments" required></label>
<datalist id="environments"><#list environments as entry><option value="${entry.name}"></#list></datalist>
<label>Archives<small>Several are judged together, and admitted all or none.</small><input type="file" name="archive" accept=".zip,.jar,.sar,.bpr,.war,.ear" multiple required></label>
<label>Name<small>Leave it empty to name each deployment after its file.</small><input name="name"></label>
<#if isAdmin><label>Emergency override<small>With a reason here, the change is admitted whatever its verdict, and the audit log says so.</small><input name="override"></label></#if>
<button name="dry-run" value="true">Check only</button> <button class="main" id="deploy">Deploy</button>
</@ui.form>
</@ui.page>
