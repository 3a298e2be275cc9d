<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:checkout">
  <process name="tns:shop">
    <provide partnerLink="customer"><service name="tns:ShopService" port="Soap"/></provide>
    <invoke partnerLink="bank"><service name="tns:BankService" port="Soap"/></invoke>
    <invoke partnerLink="carrier"><service name="tns:CarrierService" port="Soap"/></invoke>
  </process>
  <process name="tns:bank">
    <provide partnerLink="shop"><service name="tns:BankService" port="Soap"/></provide>
  </process>
</deploy>
