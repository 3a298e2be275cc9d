<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:order">
  <process name="tns:shop">
    <provide partnerLink="customer"><service name="tns:ShopService" port="Soap"/></provide>
    <provide partnerLink="warehouse"><service name="tns:ShippingService" port="Soap"/></provide>
    <invoke partnerLink="customer"><service name="tns:CustomerService" port="Soap"/></invoke>
    <invoke partnerLink="warehouse"><service name="tns:WarehouseService" port="Soap"/></invoke>
  </process>
  <process name="tns:warehouse">
    <provide partnerLink="shop"><service name="tns:WarehouseService" port="Soap"/></provide>
    <invoke partnerLink="shop"><service name="tns:ShippingService" port="Soap"/></invoke>
  </process>
</deploy>
